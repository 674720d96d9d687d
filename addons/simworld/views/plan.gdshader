// What is planned and not yet built, as a blue ghost. By UV.x it is red for what is to be taken away
// (-1), faint for floors (2), or amber for doors and stairs (3).
shader_type spatial;
render_mode unshaded, shadows_disabled;

varying vec4 ghost;

void vertex() {
	ghost = vec4(0.3, 0.6, 1.0, 0.8);
	if (UV.x < -0.5) {
		ghost = vec4(1.0, 0.3, 0.25, 0.6);
	} else if (UV.x > 2.5) {
		ghost = vec4(1.0, 0.78, 0.35, 0.7);
	} else if (UV.x > 1.5) {
		ghost = vec4(0.85, 0.93, 1.0, 0.3);
	}
	ghost.rgb *= 0.75 + 0.25 * NORMAL.y + 0.08 * NORMAL.x;
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? ghost.rgb : pow(ghost.rgb, vec3(2.2));
	ALPHA = ghost.a;
}
