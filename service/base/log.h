/* The operator's log: one JSON object a line on standard error. */
#pragma once

/* After the event's name come pairs of strings: `log_info("listening", "address", address)`. */
#define log_info(...) log_line("info", (const char *[]){__VA_ARGS__, nullptr})
#define log_error(...) log_line("error", (const char *[]){__VA_ARGS__, nullptr})

void log_line(const char *level, const char *const *event_and_pairs);
void log_silence(bool silent);
