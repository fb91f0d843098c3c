extends RefCounted
## The showcase's colours, and the shapes that its scripts share.

const TEXT: Color = Color("e6ebf5")
const DIM: Color = Color("8592ab")
const PANEL: Color = Color("151b2b")
const TRACK: Color = Color("283148")
const ACCENT: Color = Color("5fd4c4")
const HEALTH: Color = Color("f0566a")
const STAMINA: Color = Color("f5c451")


static func box(
	canvas: CanvasItem, rect: Rect2, fill: Color, radius: int, edge: Color = Color.TRANSPARENT
) -> void:
	var style: StyleBoxFlat = StyleBoxFlat.new()
	style.bg_color = fill
	style.border_color = edge
	style.set_border_width_all(2 if edge.a > 0.0 else 0)
	style.set_corner_radius_all(radius)
	canvas.draw_style_box(style, rect)


static func bar(canvas: CanvasItem, rect: Rect2, share: float, colour: Color) -> void:
	var radius: int = mini(6, int(rect.size.y * 0.5))
	box(canvas, rect, TRACK, radius)
	if share > 0.0:
		box(canvas, Rect2(rect.position, rect.size * Vector2(share, 1.0)), colour, radius)


static func disc(canvas: CanvasItem, centre: Vector2, radius: float, colour: Color) -> void:
	box(canvas, Rect2(centre, Vector2.ZERO).grow(radius), colour, ceili(radius))


static func text(canvas: CanvasItem, at: Vector2, words: String, size: int, colour: Color) -> void:
	canvas.draw_string(
		ThemeDB.fallback_font, at, words, HORIZONTAL_ALIGNMENT_LEFT, -1, size, colour
	)


static func centred(
	canvas: CanvasItem, at: Vector2, words: String, size: int, colour: Color
) -> void:
	var extent: Vector2 = ThemeDB.fallback_font.get_string_size(
		words, HORIZONTAL_ALIGNMENT_LEFT, -1, size
	)
	text(canvas, at - Vector2(extent.x * 0.5, 0.0), words, size, colour)
