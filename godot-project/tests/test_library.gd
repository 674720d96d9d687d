extends TestCase


func test_the_library_registers_the_world_node():
	check(ClassDB.is_parent_class("SimWorld", "Node"))
