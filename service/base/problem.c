#include "base/problem.h"

#include <stdarg.h>

bool refuse(Problem *problem, ProblemCode code, const char *format, ...) {
    if (!problem)
        return false;
    va_list arguments;
    va_start(arguments, format);
    problem->code = code;
    g_vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    return false;
}

const char *problem_code_name(ProblemCode code) {
    return PROBLEM_SPECS[code].name;
}

const char *problem_name(const Problem *problem) {
    return problem->code == PROBLEM_FOREIGN ? problem->foreign.name : PROBLEM_SPECS[problem->code].name;
}

int problem_status(const Problem *problem) {
    return problem->code == PROBLEM_FOREIGN ? problem->foreign.status : PROBLEM_SPECS[problem->code].status;
}

void problem_set_name(Problem *problem, const char *name, int status) {
    problem->code = PROBLEM_NONE;
    while (problem->code < PROBLEM_FOREIGN && strcmp(PROBLEM_SPECS[problem->code].name, name) != 0)
        problem->code++;
    g_strlcpy(problem->foreign.name, name, sizeof problem->foreign.name);
    problem->foreign.status = status;
}
