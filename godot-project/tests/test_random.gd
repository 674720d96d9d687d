extends TestCase

const INT_MAX = 9223372036854775807
const INT_MIN = -INT_MAX - 1


func _seeded(with_seed):
	return [
		SimRandom.xoshiro(with_seed), SimRandom.splitmix(with_seed), SimRandom.mt19937(with_seed)
	]


## How often each result of [param draw] comes up.
func _tally(count, draw):
	var counts = {}
	for _index in count:
		var result = draw.call()
		counts[result] = counts.get(result, 0) + 1
	return counts


## Checks that exactly the keys of [param expected] came up, each about that often.
func _check_tally(counts, expected):
	check_equal(counts.size(), expected.size())
	for result in expected:
		var miss = absi(counts.get(result, 0) - expected[result])
		check(miss < 4 * sqrt(expected[result]), "%s is unlike %s" % [counts, expected])


func test_seed_42_gives_the_numbers_that_rust_pins():
	var first = _seeded(42).map(func(random): return random.next64())
	check_equal(first, [1546998764402558742, -4767286540954276203, -3753119498842809242])


func test_the_twister_gives_the_cpp_standards_ten_thousandth_number():
	var random = SimRandom.mt19937(5489)
	random.fill_bytes(4 * 9999)
	check_equal(random.next32(), 4123659995)


func test_every_bit_of_a_seed_counts():
	var seen = {}
	for with_seed in [0, 1, -1, 1 << 32, (1 << 32) - 1, INT_MIN, INT_MAX]:
		for random in _seeded(with_seed):
			seen[random.next64()] = true
	check_equal(seen.size(), 21)


func test_unseeded_generators_and_new_seeds_never_repeat():
	for make in [SimRandom.unique, SimRandom.platform, func(): return SimRandom.new()]:
		check_equal(_tally(50, func(): return make.call().next64()).size(), 50)
	check_equal(_tally(50, SimRandom.new_seed).size(), 50)


func test_a_new_seed_survives_json():
	for _index in 20:
		var fresh = SimRandom.new_seed()
		check(fresh >= 0)
		check_equal(int(JSON.parse_string(JSON.stringify(fresh))), fresh)


func test_selection_is_even_and_reaches_both_ends():
	for random in _seeded(1):
		_check_tally(_tally(900, random.select.bind(3)), {0: 300, 1: 300, 2: 300})
		for low in [-1, INT_MIN, INT_MAX - 2]:
			var counts = _tally(900, random.select_range.bind(low, low + 2))
			_check_tally(counts, {low: 300, low + 1: 300, low + 2: 300})
		check_equal(random.select_range(7, 7), 7)


func test_the_whole_range_of_int_can_be_selected():
	var random = SimRandom.xoshiro(2)
	var quarters = {-2: 200, -1: 200, 0: 200, 1: 200}
	var quarter = func(value): return value >> 62
	_check_tally(_tally(800, func(): return quarter.call(random.select(0))), quarters)
	var widest = random.select_range.bind(INT_MIN, INT_MAX)
	_check_tally(_tally(800, func(): return quarter.call(widest.call())), quarters)


func test_floats_are_spread_over_their_ranges():
	var random = SimRandom.xoshiro(3)
	_check_tally(_tally(800, func(): return floori(2 * random.randf())), {0: 400, 1: 400})
	_check_tally(_tally(800, func(): return floori(random.randf_range(1, -1))), {-1: 400, 0: 400})
	check_equal(_tally(50, random.randf_range.bind(0.1, 0.1)), {0.1: 50})
	check(absf(random.randf_range(-1.7e308, 1.7e308)) < 1.7e308)


func test_normal_floats_have_their_mean_and_deviation():
	var random = SimRandom.xoshiro(4)
	var band = func(): return clampi(floori((random.randfn(10, 2) - 10) / 2), -2, 1)
	_check_tally(_tally(4000, band), {-2: 635, -1: 1365, 0: 1365, 1: 635})
	check_equal(SimRandom.xoshiro(4).randfn(), SimRandom.xoshiro(4).randfn(0, 1))


func test_chances_weights_and_picks_come_up_in_proportion():
	var random = SimRandom.xoshiro(5)
	_check_tally(_tally(1000, random.chance.bind(0.2)), {true: 200, false: 800})
	check_equal(_tally(100, random.chance.bind(0)), {false: 100})
	check_equal(_tally(100, random.chance.bind(1)), {true: 100})
	for weights in [[0, 1, 0, 4], PackedFloat32Array([0, 0.1, 0, 0.4]), [0, 4e307, 0, 1.6e308]]:
		_check_tally(_tally(1000, random.rand_weighted.bind(weights)), {1: 200, 3: 800})
	var typed: SimRandom = random
	check_equal(typed.rand_weighted(PackedFloat32Array([0, 1])), 1)
	check_equal(typed.pick_random(PackedStringArray(["only"])), "only")
	var names: Array[String] = ["a", "b"]
	_check_tally(_tally(800, random.pick_random.bind(names)), {"a": 400, "b": 400})


func test_typed_and_untyped_arrays_are_shuffled_in_place_and_alike():
	var typed: Array[int] = []
	typed.assign(range(20))
	var untyped = range(20)
	SimRandom.xoshiro(6).shuffle(typed)
	SimRandom.xoshiro(6).shuffle(untyped)
	check_equal(typed, untyped)
	check(typed.is_typed() and typed != range(20))
	typed.sort()
	check_equal(typed, range(20))


func test_an_array_of_objects_can_be_shuffled():
	var nodes: Array[Node] = [self, null, get_parent()]
	var random = SimRandom.xoshiro(7)
	var shuffle = func():
		random.shuffle(nodes)
		return nodes.find(self) * 3 + nodes.find(get_parent())
	_check_tally(_tally(600, shuffle), {1: 100, 2: 100, 3: 100, 5: 100, 6: 100, 7: 100})


func test_bytes_are_the_generators_words_at_any_length():
	var bytes = SimRandom.xoshiro(8).fill_bytes(19)
	var random = SimRandom.xoshiro(8)
	check_equal(bytes.size(), 19)
	check_equal([bytes.decode_s64(0), bytes.decode_s64(8)], [random.next64(), random.next64()])
	check_equal(bytes.decode_u16(16), random.next64() & 0xffff)
	check_equal(random.fill_bytes(0), PackedByteArray())


func test_warping_is_repeatable_and_depends_on_the_bytes():
	var after = func(text):
		var random = SimRandom.mt19937(9)
		random.warp(text.to_utf8_buffer())
		return random.next64()
	check_equal(after.call("one"), after.call("one"))
	check(after.call("one") != after.call("two"))


func test_a_state_stored_in_json_carries_on_where_it_stopped():
	for random in _seeded(-1):
		random.next32()
		var save = JSON.parse_string(JSON.stringify({"random": random.get_state()}))
		check_equal(SimRandom.from_state(save.random).fill_bytes(5000), random.fill_bytes(5000))


func test_a_generator_that_never_repeats_cannot_be_saved():
	for random in [SimRandom.unique(), SimRandom.platform()]:
		expect_error("only a seeded generator can be saved")
		check_equal(random.get_state(), "")


func test_a_damaged_state_is_refused_with_its_cause():
	var causes = {
		"": "not a text from get_state()",
		'{"unique":null}': "unknown variant",
		'{"xoshiro":[0,0,0,0]}': "all zero",
		'{"mt19937":{"words":[1],"position":0}}': "needs 624",
	}
	for state in causes:
		expect_error(causes[state])
		check_equal(SimRandom.from_state(state), null)


func test_a_bad_argument_is_named_and_draws_nothing():
	var random = SimRandom.xoshiro(10)
	var before = random.get_state()
	var frozen = [1, 2, 3]
	frozen.make_read_only()
	for case in [
		[random.select.bind(-1), "select: limit must not be negative", 0],
		[random.select_range.bind(5, 4), "a (5) must not be greater than b (4)", 5],
		[random.chance.bind(50), "probability must be from 0 to 1, but is 50", false],
		[random.chance.bind(NAN), "but is NaN", false],
		[random.randf_range.bind(1, INF), "to (inf) must be finite", 1.0],
		[random.randfn.bind(2, NAN), "deviation (NaN) must be finite", 2.0],
		[random.rand_weighted.bind([]), "at least one weight must be above zero", -1],
		[random.rand_weighted.bind([0, 0]), "at least one weight must be above zero", -1],
		[random.rand_weighted.bind([1, -1]), "weights[1] must be a finite number of 0 or more", -1],
		[random.rand_weighted.bind([1, "2"]), 'but is "2"', -1],
		[random.shuffle.bind(PackedInt32Array([1, 2])), "but is a PackedInt32Array", null],
		[random.rand_weighted.bind([NAN]), "weights[0]", -1],
		[random.pick_random.bind([]), "the array is empty", null],
		[random.shuffle.bind(frozen), "the array is read-only", null],
		[random.fill_bytes.bind(-1), "count must be from 0 to", PackedByteArray()],
		[random.fill_bytes.bind(INT_MAX), "count must be from 0 to", PackedByteArray()],
	]:
		expect_error(case[1])
		check_equal(case[0].call(), case[2])
	check_equal(random.get_state(), before)
