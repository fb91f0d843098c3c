# The tests of the C++ wrapper. `cargo xtask test cpp` runs this from the root, with OUT, CXX, FLAGS and LIBRARY set.
OBJECTS := $(patsubst tests/cpp/%.cpp,$(OUT)/%.o,$(wildcard tests/cpp/*.cpp))
HEADERS := $(patsubst bindings/cpp/include/attune/%,$(OUT)/%.alone,$(wildcard bindings/cpp/include/attune/*.hpp))
COMPILE := $(CXX) $(FLAGS) -fno-exceptions -fno-rtti -pthread -Iinclude -Ibindings/cpp/include

all: $(OUT)/tests $(HEADERS)

$(OUT)/tests: $(OBJECTS) $(LIBRARY)
	$(COMPILE) $^ -Wl,-rpath,$(dir $(LIBRARY)) -o $@

$(OUT)/%.o: tests/cpp/%.cpp tests/cpp/Makefile
	$(COMPILE) -MMD -MP -c $< -o $@

$(OUT)/%.alone: bindings/cpp/include/attune/% tests/cpp/Makefile
	echo '#include "$<"' | $(COMPILE) -MMD -MP -MT $@ -MF $@.d -fsyntax-only -x c++ -
	touch $@

-include $(wildcard $(OUT)/*.d)
