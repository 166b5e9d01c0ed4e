#include "base/log.h"

#include "base/buffer.h"
#include <stdio.h>

static bool silenced;

void log_silence(bool silent) {
    silenced = silent;
}

void log_line(const char *level, const char *const *event_and_pairs) {
    if (silenced)
        return;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format_iso8601(now);
    Buffer line = {};
    buffer_put(&line, "{");
    put_member(&line, "time", string, stamp);
    put_member(&line, "level", string, level);
    put_member(&line, "event", string, event_and_pairs[0]);
    for (const char *const *pair = event_and_pairs + 1; pair[0]; pair += 2)
        put_member(&line, pair[0], string, pair[1]);
    buffer_put(&line, "}\n");
    (void)fwrite(line.items, 1, line.count, stderr);
    list_free(&line);
}
