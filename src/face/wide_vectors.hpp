#pragma once

/// Compiles a function for AVX-512, for AVX2 and for any processor. The loader picks the widest that runs.
#ifdef __x86_64__
#define ANFE_WIDE_VECTORS __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define ANFE_WIDE_VECTORS
#endif
