// A byte for each cell: 2 is good, 1 is bad and 0 is left clear. Bad is striped as well as red.
shader_type spatial;
render_mode unshaded, shadows_disabled;

uniform sampler2D cells : filter_nearest, repeat_disable;
uniform vec4 good : source_color = vec4(0.2, 0.85, 0.6, 0.5);
uniform vec4 bad : source_color = vec4(0.95, 0.2, 0.2, 0.65);

void fragment() {
	float value = texture(cells, UV).r * 255.0;
	vec2 place = UV * vec2(textureSize(cells, 0));
	float stripe = mix(0.45, 1.0, step(0.5, fract(place.x + place.y)));
	ALBEDO = value > 1.5 ? good.rgb : bad.rgb;
	ALPHA = value > 1.5 ? good.a : bad.a * stripe * step(0.5, value);
}
