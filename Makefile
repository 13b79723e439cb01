# Short names for the everyday commands. CMakePresets.json describes the builds; see docs/building.md.
JOBS ?= $(shell nproc 2>/dev/null || echo 2)
BUILD = cmake --build build --parallel $(JOBS)
BUILD_WINDOWS = cmake --build build-windows --parallel $(JOBS) --target install/strip
export RETICK_WINDOWS_LIBRARIES ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/retick/windows

.PHONY: all run windows test-windows install package test bench fuzz lint format clean configure
.NOTPARALLEL:

# Only the programs and libraries of the product: the tests are for `make test`.
all: configure
	@$(BUILD) --target product
	@if [ -f build-windows/build.ninja ]; then $(BUILD_WINDOWS); fi

run: all
	build/bin/retick run examples/swarm

# From then on, `make` keeps the engine for Windows up to date too.
windows: all
	@bash tools/setup.sh windows
	@JOBS=$(JOBS) bash tools/windows-libraries.sh "$(RETICK_WINDOWS_LIBRARIES)"
	@cmake --preset windows --log-level=WARNING $(CMAKE_FLAGS)
	@$(BUILD_WINDOWS)

test-windows: windows
	@bash tools/setup.sh test wine
	xvfb-run -a -s "-screen 0 1400x900x24 -noreset" bash tests/windows/check.sh build/bin/retick

PREFIX ?= /usr/local
install: all
	cmake --install build --strip --prefix "$(PREFIX)"

package: all
	@bash tools/setup.sh package
	cpack --config build/CPackConfig.cmake -B build/packages

test:
	@bash tools/setup.sh build test
	@$(MAKE) --no-print-directory configure
	@$(BUILD)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

bench: all
	@bash tools/setup.sh bench
	@cmake --preset release --log-level=WARNING
	@$(BUILD) --target bench/all
	build/bin/retick-bench
	xvfb-run -a -s "-screen 0 1400x900x24" build/bin/retick-bench-editor
	bash bench/export.sh build/bin/retick
	build/bin/retick-bench-frames
	build/bin/retick-bench-grid
	build/bin/retick-bench-hooks
	build/bin/retick-bench-maps
	build/bin/retick-bench-markers
	build/bin/retick-bench-net
	build/bin/retick-bench-physics
	build/bin/retick-bench-prefabs
	build/bin/retick-bench-profiled
	bash bench/reload.sh build/bin/retick
	build/bin/retick-bench-scale
	build/bin/retick-bench-seeking
	build/bin/retick-bench-vulkan
	build/bin/retick-bench-time

FUZZ_SECONDS ?= 60
fuzz: configure
	@bash tools/setup.sh fuzz
	@$(BUILD) --target retick-gen
	@cmake -S . -B build-fuzz -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo \
		-DRETICK_FUZZ=ON -DRETICK_SANITIZE=address,undefined -DRETICK_FUZZ_SECONDS=$(FUZZ_SECONDS) \
		-DRETICK_GENERATOR="$(CURDIR)/build/bin/retick-gen"
	cmake --build build-fuzz --parallel $(JOBS) --target fuzz

# The linter reads generated headers, so everything is built first.
lint:
	@bash tools/setup.sh build bench lint
	@$(MAKE) --no-print-directory configure
	@$(BUILD)
	@JOBS=$(JOBS) bash tools/lint.sh $(FILES)

format:
	@bash tools/setup.sh lint
	git ls-files -z --cached --others --exclude-standard '*.c' '*.h' '*.cpp' | xargs -0 clang-format -i

clean:
	rm -rf build build-*/ examples/*/.retick

# CMAKE_FLAGS, such as -DRETICK_WERROR=ON, stay in force until `make clean`.
configure:
	@bash tools/setup.sh build
	@if [ ! -f build/build.ninja ] || [ -n "$(CMAKE_FLAGS)" ]; then cmake --preset release $(CMAKE_FLAGS); fi
