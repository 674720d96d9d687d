// What is planned and not yet built: a blue ghost, or a red one for what is to be taken away.
shader_type spatial;
render_mode unshaded, shadows_disabled;

varying float shade;

void vertex() {
	shade = 0.8 + 0.2 * NORMAL.y + 0.08 * NORMAL.x;
}

void fragment() {
	vec3 color = (UV.x < -0.5 ? vec3(1.0, 0.3, 0.25) : vec3(0.45, 0.75, 1.0)) * shade;
	ALBEDO = OUTPUT_IS_SRGB ? color : pow(color, vec3(2.2));
	ALPHA = 0.55;
}
