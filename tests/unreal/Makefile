# Builds plugin modules on the stand-ins, each as a shared library that hides what it does not export.
# `cargo xtask test unreal` runs this from the root, after tools/generate.py has filled GENERATED. It sets OUT, CXX,
# FLAGS, NAMES (the modules) and HEADERS (the options that find attune.hpp).
STAND_INS := tests/unreal/standins
EXPORT := '__attribute__((visibility("default")))'
LIBRARY_FLAGS := $(HEADERS) '-DATTUNE_LIBRARY_PATH="Source/ThirdParty/AttuneLibrary/lib/Linux/libattune.so"'
COMPILE := $(CXX) $(FLAGS) -fno-exceptions -fno-rtti -fPIC -Wall -Wshadow -Wundef -Wnon-virtual-dtor -Werror
ENGINE_FLAGS := $(addprefix -I,$(wildcard $(STAND_INS)/*/.))
ENGINE_OBJECTS := $(addprefix $(OUT)/,Core.o Engine.o Objects.o)
SELF := tests/unreal/Makefile

include $(NAMES:%=$(GENERATED)/%/rules.mk)

$(OUT)/game: $(OUT)/Main.o $(MODULES:%=$(OUT)/lib%.so) $(OUT)/libStandIns.so
	$(COMPILE) -Wl,--no-as-needed $^ -o $@

$(OUT)/libStandIns.so: $(ENGINE_OBJECTS)
	$(COMPILE) -shared $^ -o $@

$(ENGINE_OBJECTS) $(OUT)/Main.o: $(OUT)/%.o: $(STAND_INS)/Runtime/%.cpp $(SELF)
	$(COMPILE) $(ENGINE_FLAGS) -MMD -MP -c $< -o $@

define MODULE
$(OUT)/lib$1.so: $(GENERATED)/$1/$1.cpp $(GENERATED)/$1/rules.mk $(SELF)
	$$(COMPILE) $$($1_FLAGS) -fvisibility=hidden -MMD -MP -shared $$< -o $$@

# These two compile each file by itself, so that none leans on what another includes.
sources: $(patsubst $($1_FOLDER)/%,$(OUT)/$1/%.alone,$(wildcard $($1_FOLDER)/*/*.cpp))
headers: $(patsubst $($1_FOLDER)/%,$(OUT)/$1/%.alone,$(wildcard $($1_FOLDER)/*/*.h))
$(OUT)/$1/%.alone: $($1_FOLDER)/% $(GENERATED)/$1/rules.mk $(SELF)
	mkdir -p $$(@D)
	echo '#include "$$<"' | $$(COMPILE) $$($1_FLAGS) -MMD -MP -MT $$@ -MF $$@.d -fsyntax-only -x c++ -
	touch $$@
endef
$(foreach name,$(MODULES),$(eval $(call MODULE,$(name))))

-include $(wildcard $(OUT)/*.d $(OUT)/*/*/*.d)
