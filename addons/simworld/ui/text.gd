class_name SimText
extends RefCounted
## Words for what a [SimWorld] says, through the game's translations. All of it is plain text.


## A name from the rules, such as [code]staff_room[/code], as "Staff room" in the player's language.
static func title(name: String) -> String:
	return TranslationServer.translate(_sentence(name.replace("_", " ")))


## A rejection, an option, a cause or a lack. If its [code]code[/code] has a translation, such as
## "No door at {cell}", that is filled in with its [code]arguments[/code].
static func reason(source: Dictionary) -> String:
	var pattern: String = TranslationServer.translate(source.code)
	if pattern == source.code:
		return _sentence(_plain(source.message))
	var words: Dictionary = {}
	for key: String in source.arguments:
		words[key] = TranslationServer.translate(_plain(str(source.arguments[key])))
	return _sentence(pattern.format(words))


## A tick as "07:30".
static func time(world: SimWorld, tick: int) -> String:
	var clock: Dictionary = world.get_clock(tick)
	return "%02d:%02d" % [clock.hour, clock.minute]


## A tick as "Day 2, 07:30".
static func date(world: SimWorld, tick: int) -> String:
	var parts: Dictionary = {"day": world.get_clock(tick).day, "time": time(world, tick)}
	return String(TranslationServer.translate("Day {day}, {time}")).format(parts)


## 40000 as "40,000".
static func number(value: int) -> String:
	var digits: String = str(value).trim_prefix("-")
	for place: int in range(digits.length() - 3, 0, -3):
		digits = digits.insert(place, ",")
	return "-" + digits if value < 0 else digits


## Without the marks of the rules' language.
static func _plain(text: String) -> String:
	return text.replace("self.", "").replace("world.", "").replace("_", " ").replace("`", "")


static func _sentence(text: String) -> String:
	return text.left(1).to_upper() + text.substr(1)
