/* Why a request was refused. proto/definitions/problems.yaml defines the codes. */
#pragma once

#include "base/problem_codes.h"
#include "base/vector.h"
#include <glib.h>

typedef struct {
    ProblemCode code;
    bool has_position; /* a refused move says where the entity really is */
    Vec3 position;
    char detail[400];
    struct {
        char name[32];
        int status;
    } foreign;
} Problem;

/* Fills `problem`, unless it is nullptr, and returns false, so that a check can end in `return refuse(...)`. */
bool refuse(Problem *problem, ProblemCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

const char *problem_code_name(ProblemCode code);
const char *problem_name(const Problem *problem);
int problem_status(const Problem *problem);
/* Sets the code from what another node has called it. */
void problem_set_name(Problem *problem, const char *name, int status);
