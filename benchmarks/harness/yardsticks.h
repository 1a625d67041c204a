// Fixed loops that say how the machine was doing while a case was timed. All are in nanoseconds.
#pragma once

namespace strdict {

// One step of a chain of multiplications: it follows the machine's speed and nothing of ours.
double calibration_ns();

// One step of a workload that reads its probe and does nothing with it.
double floor_ns();

// One dependent load within 4 MiB. It takes as long as one from memory when other tenants of the
// machine keep the shared cache for themselves, which nothing else in a guest shows.
double shared_cache_ns();

}  // namespace strdict
