#pragma once

namespace anfe {

/// Turns off OpenCV's log, since ANFE reports a damaged file itself and by name, and OpenCV's threads, since
/// images run in parallel instead. Both settings hold for the whole process, so a command calls this at its
/// start and the library never does.
void configure_opencv_for_command();

}  // namespace anfe
