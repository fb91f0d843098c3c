// The timing and the table that the C++ and Unreal benchmarks share.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace bench {

/// The effects and abilities that the C benchmark times, one for each feature.
inline constexpr const char* definitions = "benches/c/features.json";

inline std::string read_definitions() {
    std::ostringstream json;
    json << std::ifstream(definitions).rdbuf();
    return json.str();
}

/// The actor counts that `cargo xtask bench` asks for.
inline std::vector<std::size_t> sizes() {
    const char* asked = std::getenv("ATTUNE_BENCH_SIZES");
    std::istringstream words(asked != nullptr ? asked : "100");
    std::vector<std::size_t> result;
    for (std::size_t size = 0; words >> size;) {
        result.push_back(size);
    }
    return result;
}

/// Ends the program, so that no row reports the time of work that was not done.
inline void require(bool done, const std::string& what) {
    if (!done) {
        std::fprintf(stderr, "the benchmark failed: %s\n", what.c_str());
        std::exit(1);
    }
}

inline void print_heading(std::size_t actors) {
    std::printf("\n%-36s %12s   (%zu actors)\n", "row", "ns an actor", actors);
}

/// Prints the median time of `work`, after one round to warm up. `reset` runs untimed after each round.
template <class Work, class Reset> void row(const std::string& name, std::size_t actors, Work work, Reset reset) {
    std::vector<double> times(1 + std::clamp<std::size_t>(200'000 / actors, 1, 51));
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
        reset();
    }
    std::sort(times.begin() + 1, times.end());
    std::printf("%-36s %12.2f\n", name.c_str(), times[(times.size() + 1) / 2] / static_cast<double>(actors));
    std::fflush(stdout);
}

template <class Work> void row(const std::string& name, std::size_t actors, Work work) {
    row(name, actors, work, [] {});
}

} // namespace bench
