#include "engine/modes/variables.h"

#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/entities/entity.h"

static Variables definitions(const Battle *battle, int team) {
    return variables_of(battle->rules, team == NO_TEAM ? HOLDER_MATCH : HOLDER_TEAM);
}

static size_t offset_of(const Battle *battle, int team) {
    const Rules *rules = battle->rules;
    return team == NO_TEAM ? 0 : rules->match_variables.count + (size_t)team * rules->team_variables.count;
}

void variables_grow(Battle *battle) {
    const Rules *rules = battle->rules;
    if (battle->variables.count == 0)
        list_each (variable, &rules->match_variables)
            list_add(&battle->variables, variable->initial);
    while (battle->variables.count < offset_of(battle, (int)battle->teams.count))
        list_each (variable, &rules->team_variables)
            list_add(&battle->variables, variable->initial);
}

double *variables_at(const Battle *battle, int team) {
    return battle->variables.items ? battle->variables.items + offset_of(battle, team) : nullptr;
}

/* A team that does not contend keeps its starting values, since clients are not shown it. */
static void assign(Battle *battle, int team, int index, double value) {
    double *stored = &variables_at(battle, team)[index];
    value = CLAMP(value, -LIMIT_NUMBER, LIMIT_NUMBER);
    if (value == *stored || (team != NO_TEAM && !battle->teams.items[team].contends))
        return;
    *stored = value;
    event_emit(battle, VARIABLE_CHANGED_EVENT(.team = team == NO_TEAM ? nullptr : battle->teams.items[team].name,
                                              .variable = definitions(battle, team).items[index].name, .value = value));
    battle->victory_check_due = true;
    /* Any effect's condition or gauge's drain may read it. */
    budget_charge(battle, battle->entities.count * OPERATIONS_PER_ITEM);
    list_each (entity, &battle->entities)
        if (entity_is_present(*entity) && ((*entity)->effects.count > 0 || (*entity)->attached))
            chain_mark_dirty(battle, *entity);
}

void variables_announce(Battle *battle, int team) {
    list_each (variable, &battle->rules->team_variables)
        event_emit(battle, VARIABLE_CHANGED_EVENT(.team = battle->teams.items[team].name, .variable = variable->name,
                                                  .value = variable->initial));
}

static void update(Battle *battle, const Action *action, int team, double amount) {
    assign(battle, team, action->subject,
           action->type == ACTION_SET ? amount : variables_at(battle, team)[action->subject] + amount);
}

void variables_perform(Battle *battle, const Action *action, const Context *context) {
    double amount = formula_evaluate(battle, &action->amount, context, 0);
    if (action->holder == HOLDER_MATCH) {
        update(battle, action, NO_TEAM, amount);
        return;
    }
    const Entity *target = entity_of(battle, context->target);
    budget_charge(battle, battle->teams.count * OPERATIONS_PER_ITEM);
    for (int team = 0; team < (int)battle->teams.count && budget_check(battle, action->place); team++)
        if (action->team ? strcmp(action->team, battle->teams.items[team].name) == 0
            : target     ? target->team == team
                         : context->target == HANDLE_MATCH)
            update(battle, action, team, amount);
}

void variables_reset(Battle *battle) {
    for (int team = NO_TEAM; team < (int)battle->teams.count; team++) {
        Variables variables = definitions(battle, team);
        for (size_t i = 0; i < variables.count; i++)
            if (!variables.items[i].kept)
                assign(battle, team, (int)i, variables.items[i].initial);
    }
}
