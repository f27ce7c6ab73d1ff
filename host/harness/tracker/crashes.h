/* Turns a crash of a tracked kernel into a finding, so that it has a thread and a line, and the
 * findings that led up to it are not lost. */
#ifndef DIECAST_TRACKER_CRASHES_H
#define DIECAST_TRACKER_CRASHES_H

/* Call these before and after a launch. A crash between them stops the launch. */
void catch_crashes(void);
void stop_catching_crashes(void);

#endif
