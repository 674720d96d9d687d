// Vertex colours, with a faint grid and a little variety from cell to cell. Upright faces darken
// towards their foot, which stands in for ambient occlusion. UV.x marks walls, and UV.y what lamps
// shine on.
shader_type spatial;

uniform float grid_strength : hint_range(0.0, 1.0) = 0.1;
uniform float variety : hint_range(0.0, 0.5) = 0.05;
// How brightly built floors glow, for the night.
uniform float lamps : hint_range(0.0, 1.0) = 0.0;

varying vec2 place;
varying float height;
varying float is_level;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
	height = VERTEX.y;
	is_level = step(0.5, NORMAL.y);
}

void fragment() {
	vec2 pixel = fwidth(place);
	vec2 to_edge = (0.5 - abs(fract(place) - 0.5)) / max(pixel, 0.02);
	// The grid fades before cells get small enough to shimmer.
	float nearness = 1.0 - smoothstep(0.08, 0.3, max(pixel.x, pixel.y));
	float line = (1.0 - min(min(to_edge.x, to_edge.y), 1.0)) * nearness;
	float noise = fract(sin(dot(mod(floor(place), 97.0), vec2(12.9898, 78.233))) * 43758.5453);
	float floor_shade = 1.0 - grid_strength * line - variety * noise;
	float top_shade = mix(floor_shade, 1.0, step(0.1, height));
	float side_shade = mix(0.72, 0.95, smoothstep(0.0, 1.2, height));
	// A wall is pale courses of blocks under a dark cap, so that rooms stand out from above.
	float course = height * 3.5;
	float joint = 1.0 - smoothstep(0.0, max(0.08, fwidth(course)), min(fract(course), 1.0 - fract(course)));
	side_shade *= mix(1.0, 1.45 - 0.14 * joint * nearness, UV.x);
	top_shade *= mix(1.0, 0.72, UV.x);
	vec3 color = COLOR.rgb * mix(side_shade, top_shade, is_level);
	ALBEDO = OUTPUT_IS_SRGB ? color : pow(color, vec3(2.2));
	EMISSION = ALBEDO * vec3(0.75, 0.62, 0.38) * lamps * max(UV.y, 0.25 * UV.x * (1.0 - is_level));
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
