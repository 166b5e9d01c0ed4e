#include "base/problem.h"

#include <stdarg.h>

static const struct {
    const char *name;
    int status;
} PROBLEMS[] = {{"ok", 200},
#define X(id, name, status) {name, status},
                PROBLEM_CODES(X)
#undef X
                    {"other"}};

bool refuse(Problem *problem, ProblemCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem->code = code;
    g_vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    return false;
}

const char *problem_code_name(ProblemCode code) {
    return PROBLEMS[code].name;
}

const char *problem_name(const Problem *problem) {
    return problem->code == PROBLEM_FOREIGN ? problem->foreign.name : PROBLEMS[problem->code].name;
}

int problem_status(const Problem *problem) {
    return problem->code == PROBLEM_FOREIGN ? problem->foreign.status : PROBLEMS[problem->code].status;
}

void problem_set_name(Problem *problem, const char *name, int status) {
    problem->code = PROBLEM_NONE;
    while (problem->code < PROBLEM_FOREIGN && strcmp(PROBLEMS[problem->code].name, name) != 0)
        problem->code++;
    g_strlcpy(problem->foreign.name, name, sizeof problem->foreign.name);
    problem->foreign.status = status;
}
