/* Runs a pass whose threads depend on each other, by dealing its blocks to system threads. */
#ifndef DIECAST_CPU_EMULATOR_H
#define DIECAST_CPU_EMULATOR_H

#include "cpu/threads.h"

/* Dynamic shared memory is followed by this much unused memory, which is as much as any GPU has.
 * AddressSanitizer does better without, since it names the line that writes there. */
enum { DC_SHARED_SLACK = DC_SANITIZED ? 0 : 256 << 10 };

/* Like dc_emulate_pass, with an observer. Only one block runs at any moment, so the observer needs
 * no locks. A block that is abandoned ends the pass, with DC_DEVICE_FAULT. */
dc_status dc_observe_pass(const dc_pass_code *code, const dc_geometry *geometry, void **parameters,
                          const dc_observer *observer);

#endif
