class_name TestCase
extends Node
## The base of every [code]tests/test_*.gd[/code].
##
## Each [code]test_*[/code] method runs on a new instance in the scene tree, and may await.
## Children are freed with it. Any error, warning or leak in the log fails the run.

## How many checks the test has made. A test that makes none fails.
var checks_made: int = 0


## Fails the test unless [param condition] holds.
func check(condition: bool, message: String = "the condition is false") -> void:
	checks_made += 1
	if not condition:
		push_error("check failed: " + message)


## Fails the test unless both values have the same type and are equal.
func check_equal(actual: Variant, expected: Variant) -> void:
	var same: bool = typeof(actual) == typeof(expected) and actual == expected
	check(same, "" if same else "got %s, expected %s" % [var_to_str(actual), var_to_str(expected)])


## Fails the test unless [param text] has [param part] in it.
func check_contains(text: String, part: String) -> void:
	check(part in text, '"%s" is not in "%s"' % [part, text])


## Call this before causing an error: the test must then log one whose first line has [param part].
func expect_error(part: String) -> void:
	checks_made += 1
	printerr("@expect ", part)
