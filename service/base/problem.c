#include "base/problem.h"

#include <stdarg.h>

static const struct {
    const char *name;
    int status;
} PROBLEMS[] = {{"ok", 200},
#define X(id, name, status) {name, status},
                PROBLEM_CODES(X)
#undef X
};

bool refuse(Problem *problem, ProblemCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem->code = code;
    g_vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    return false;
}

const char *problem_name(ProblemCode code) {
    return PROBLEMS[code].name;
}

int problem_status(ProblemCode code) {
    return PROBLEMS[code].status;
}
