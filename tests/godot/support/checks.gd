extends Node
## A suite of tests. An error in the log fails the test, unless it was expected.


class Errors:
	extends Logger
	var seen: Array[String] = []

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		seen.append("%s %s (%s:%d)" % [code, rationale, file, line])


static var errors := Errors.new()
static var failures := 0


static func start_logging() -> void:
	OS.add_logger(errors)


static func stop_logging() -> void:
	OS.remove_logger(errors)
	errors = null


func fail(message: String) -> void:
	failures += 1
	var places := get_stack().filter(func(frame): return not "support/" in frame.source)
	var place := "%s:%d" % [places[0].source, places[0].line] if places else String(name)
	print("FAILED %s: %s" % [place, message])


func check(condition: bool) -> void:
	if not condition:
		fail("it is false")


func same(actual, expected) -> void:
	if typeof(actual) == TYPE_FLOAT and is_equal_approx(actual, expected):
		return
	if actual != expected:
		fail("%s, and not %s" % [actual, expected])


## Checks that an error with this text in it was logged, and no other.
func logged(text: String) -> void:
	if errors.seen.size() != 1 or not (text.is_empty() or text in errors.seen[0]):
		fail('expected one error with "%s", but the log has %s' % [text, errors.seen])
	errors.seen.clear()


func logged_nothing() -> void:
	if errors.seen:
		fail("the log has %s" % [errors.seen])
	errors.seen.clear()


func steps(count: int) -> void:
	for i in count:
		await get_tree().physics_frame


## Adds a body with an entity, and returns the entity.
func spawn(archetype := &"", tags := [], body_name := "", parent: Node = self) -> GameplayEntity:
	var body := Node.new()
	if body_name:
		body.name = body_name
	var entity := GameplayEntity.new()
	entity.name = "GameplayEntity"
	entity.archetype = archetype
	entity.tags = tags
	body.add_child(entity)
	parent.add_child(body)
	return entity


## Returns a list that grows by a line for each of these signals.
func record(source: Object, signals: Array) -> Array:
	var lines := []
	for each in signals:
		source.connect(each, _note.bind(lines, each))
	return lines


func _note(...arguments: Array) -> void:
	var words := [arguments.pop_back()]
	var lines: Array = arguments.pop_back()
	for argument in arguments:
		if argument is GameplayEntity:
			words.append(argument.get_parent().name if argument.get_parent() else "?")
		elif not argument is Dictionary:
			words.append(argument)
	lines.append(" ".join(words))
