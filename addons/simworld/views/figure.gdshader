// Animates SimFigure meshes in a MultiMesh. UV holds a vertex's part and tint, and INSTANCE_CUSTOM
// the character's animation, variety, load and seat height.
shader_type spatial;

// For each animation of the world, its place in SimFigure.ANIMATIONS.
uniform int poses[64];
uniform float seconds;
uniform float lamps;

const float HIP = 0.37;
const float SHOULDER = 0.69;

varying vec3 tint;

// A positive angle swings what hangs down forwards.
mat3 swing(float angle) {
	return mat3(vec3(1, 0, 0), vec3(0, cos(angle), sin(angle)), vec3(0, -sin(angle), cos(angle)));
}

void vertex() {
	int pose = poses[min(int(INSTANCE_CUSTOM.x + 0.5), 63)];
	float variety = INSTANCE_CUSTOM.y;
	float seat = INSTANCE_CUSTOM.w;
	bool is_laden = INSTANCE_CUSTOM.z > 0.5;
	int part = int(UV.x + 0.5);
	float side = (part == 2 || part == 4) ? -1.0 : 1.0;
	float time = seconds + variety * 20.0;
	float beat = sin(time * 10.0);

	float arm = 0.05 * sin(time * 1.5);
	float leg = 0.0;
	float lift = 0.0;
	switch (pose) {
		case 1: arm = -0.7 * beat * side; leg = 0.7 * beat * side; lift = 0.03 * abs(beat); break;
		case 3: arm = 0.5; leg = 1.35; lift = seat * 0.75 - HIP + 0.05; break;
		case 4: arm = 1.2 + max(side, 0.0) * (0.5 + 0.5 * sin(time * 4.0)); leg = 1.0; lift = -0.08; break;
		case 5: arm = 1.3 + 0.6 * beat * side; break;
		case 6: arm = max(side, 0.0) * (0.9 + 0.5 * sin(time * 4.0)); break;
		case 7: arm = 1.5 + 1.4 * sin(time * 5.0); lift = 0.08 * max(sin(time * 5.0), 0.0); break;
		case 8: arm = 1.4 + 0.7 * sin(time * 16.0) * side; leg = 0.35 * side; lift = 0.05 * abs(beat); break;
		case 9: arm = 2.6 + 0.3 * beat * side; lift = seat; break;
	}
	if (part >= 2 && part <= 5) {
		vec3 joint = vec3(0, part < 4 ? SHOULDER : HIP, 0);
		mat3 turn = swing(part < 4 ? (is_laden ? 1.1 : arm) : leg);
		VERTEX = turn * (VERTEX - joint) + joint;
		NORMAL = turn * NORMAL;
	} else if (part == 6 && !is_laden) {
		VERTEX = vec3(0);
	}
	VERTEX.y += lift;
	if (pose == 2) {
		VERTEX = swing(PI / 2.0) * VERTEX + vec3(0, seat + 0.1, -0.76);
		NORMAL = swing(PI / 2.0) * NORMAL;
	}

	tint = COLOR.rgb;
	if (UV.y > 1.5) {
		tint = mix(vec3(0.12, 0.1, 0.09), vec3(0.72, 0.52, 0.25), pow(fract(variety * 7.0), 2.5));
	} else if (UV.y > 0.5) {
		tint = mix(vec3(0.97, 0.8, 0.66), vec3(0.45, 0.29, 0.19), fract(variety * 3.0));
	}
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? tint : pow(tint, vec3(2.2));
	EMISSION = ALBEDO * vec3(0.75, 0.62, 0.38) * lamps;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
