// A soldier's side gives its colour and its health its brightness. Power adds a glow.
shader_type canvas_item;

uniform sampler2D health : filter_nearest;
uniform sampler2D power : filter_nearest;

void fragment() {
	float life = texture(health, UV).r / 128.0;
	float might = texture(power, UV).r / 128.0;
	vec3 side = UV.x < 0.5 ? vec3(0.16, 0.62, 0.66) : vec3(0.80, 0.24, 0.36);
	vec3 soldier = mix(vec3(0.04, 0.05, 0.09), side, life * life);
	COLOR = vec4(soldier + vec3(1.0, 0.78, 0.36) * smoothstep(0.3, 0.8, might), 1.0);
}
