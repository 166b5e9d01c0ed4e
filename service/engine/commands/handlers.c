/* Resolves a command's names, checks that its sender may, and hands it to the part that does it.
 * Each handler makes every check before its first change. */
#include "engine/engine.h"

typedef struct {
    Battle *battle;
    const Command *command;
    Entity *entity, *target;
    Problem *problem;
    Outcome outcome;
} Request;

static bool check_alive(const Request *request, const char *field, const Entity *entity) {
    return !entity || is_alive(entity) || refuse(request->problem, PROBLEM_DEAD, "%s: %s is dead", field, entity->id);
}

static bool check_in_control(const Request *request) {
    if (request->command->player && request->entity->bot)
        return refuse(request->problem, PROBLEM_BOT, "entity: a bot plays %s", request->entity->id);
    return check_alive(request, "entity", request->entity);
}

static bool check_started(const Request *request) {
    const Battle *battle = request->battle;
    return battle->phase != PHASE_COUNTDOWN ||
           refuse(request->problem, PROBLEM_NOT_STARTED, "the match starts in %.3f s",
                  seconds(mode_of(battle)->countdown_ms - battle->time_ms));
}

static int rewind_of(const Request *request) {
    const MaybeInteger *seen = &request->command->seen_ms;
    return seen->given ? (int)CLAMP(request->battle->time_ms - seen->value, 0, LIMIT_REWIND_MS) : 0;
}

static bool run_skill(Request *request) {
    const Command *command = request->command;
    const Names *skills = &character_of(request->battle, request->entity)->skill_names;
    Press press = {names_find(skills, command->skill),
                   0,
                   handle_of(request->target),
                   command->aim,
                   command->point,
                   rewind_of(request)};
    if (press.skill < 0)
        return refuse_unknown(request->problem, "skill", "skill", command->skill, skills);
    if (!check_in_control(request) || !check_started(request))
        return false;
    request->outcome = press_skill(request->battle, request->entity, press, command->id, request->problem);
    return request->outcome != OUTCOME_REFUSED;
}

static bool check_grant(const Request *request, int element) {
    const Command *command = request->command;
    const Character *character = character_of(request->battle, request->entity);
    const ElementGrant *grant = &character->applies;
    Problem *problem = request->problem;
    int64_t max_duration_ms =
        grant->max_duration_ms ? grant->max_duration_ms : request->battle->rules->elements.items[element].duration_ms;
    const char *reserved = command->damage.value != 0 ? "damage"
                           : command->tags.count      ? "tags"
                           : command->icd             ? "icd"
                                                      : nullptr;
    if (reserved)
        return refuse(problem, PROBLEM_FORBIDDEN, "%s: only the backend may set it", reserved);
    if (!(grant->elements & element_bit(element)))
        return refuse(problem, PROBLEM_FORBIDDEN, "element: the pack does not let the player of a %s apply %s",
                      character->name, command->element);
    if (command->amount.value > grant->max_amount)
        return refuse(problem, PROBLEM_FORBIDDEN, "amount: the player of a %s may apply %.15g at most", character->name,
                      grant->max_amount);
    if (command->duration_ms.value > max_duration_ms)
        return refuse(problem, PROBLEM_FORBIDDEN, "duration: the player of a %s may ask for %.15g s at most",
                      character->name, seconds(max_duration_ms));
    return true;
}

static bool check_applier(const Request *request) {
    const Battle *battle = request->battle;
    const Entity *entity = request->entity, *target = request->target;
    const Character *character = character_of(battle, entity);
    TagId blocked = borne_tag(entity, character->blocked_by);
    int64_t wait_ms = entity->cooldowns[COOLDOWN_SLOT_ELEMENTS].full_ms - battle->time_ms;
    double distance = gap_to(battle, entity, target, rewind_of(request));
    if (blocked)
        return refuse(request->problem, PROBLEM_BLOCKED, "entity: %s cannot act while it has %s", entity->id,
                      tag_name(battle->rules, blocked));
    if (wait_ms > 0)
        return refuse(request->problem, PROBLEM_COOLDOWN, "element: %s may apply another in %.3f s", entity->id,
                      seconds(wait_ms));
    if (!(relation_of(entity, target) & character->applies.relations) && !character_of(battle, target)->object)
        return refuse(request->problem, PROBLEM_BAD_TARGET, "target: %s may not apply elements to %s", entity->id,
                      target->id);
    if (distance > character->applies.range + EPSILON)
        return refuse(request->problem, PROBLEM_OUT_OF_RANGE, "target: %.6g away, and %s reaches %.6g", distance,
                      entity->id, character->applies.range);
    return true;
}

static bool run_element(Request *request) {
    Battle *battle = request->battle;
    const Rules *rules = battle->rules;
    const Command *command = request->command;
    Context hit = context_of(request->entity, request->target);
    HitRule rule = {.duration_ms = command->duration_ms.value,
                    .icd = {-1, counter_key(command->icd_tag)},
                    .damage_limit.counter = -1};
    hit.element =
        rules->tags.items[find_tag(rules, "element", command->element, ELEMENT_TAG, request->problem)].element;
    if (hit.element < 0 || (command->player && !check_grant(request, hit.element)))
        return false;
    for (size_t i = 0; i < command->tags.count; i++)
        if (!(hit.tags[i] = find_tag(rules, "tags", command->tags.items[i], ANY_TAG, request->problem)))
            return false;
    if (command->icd && (rule.icd.counter = names_find(&rules->counter_names, command->icd)) < 0)
        return refuse_unknown(request->problem, "icd", "counter", command->icd, &rules->counter_names);
    if (!check_in_control(request) || !check_alive(request, "target", request->target) || !check_started(request) ||
        (command->player && !check_applier(request)))
        return false;
    double amount = command->amount.given ? command->amount.value : 1, damage = command->damage.value;
    if (command->player) {
        const ElementGrant *grant = &character_of(battle, request->entity)->applies;
        request->entity->cooldowns[COOLDOWN_SLOT_ELEMENTS] =
            (Cooldown){battle->time_ms + grant->cooldown_ms, grant->cooldown_ms};
        amount = MIN(amount, grant->max_amount);
        damage = evaluate(battle, &grant->damage, &hit, 0);
        if (!rule.duration_ms && grant->max_duration_ms)
            rule.duration_ms = MIN(grant->max_duration_ms, rules->elements.items[hit.element].duration_ms);
    }
    hit.values[VALUE_HIT_AMOUNT] = amount;
    hit.values[VALUE_HIT_BASE] = MAX(damage, 0);
    hit_resolve(battle, &hit, &rule, request->target);
    return true;
}

static bool run_move(Request *request) {
    return (!request->command->player || check_in_control(request)) &&
           move_report(request->battle, request->entity, request->command, request->problem);
}

static bool run_forfeit(Request *request) {
    Entity *entity = request->entity;
    if (entity->forfeited)
        return refuse(request->problem, PROBLEM_DEAD, "entity: %s has forfeited already", entity->id);
    entity->forfeited = true;
    entity->respawn_ms = NEVER;
    emit(request->battle, &(Event){EVENT_FORFEITED, .target = entity->id});
    Context context = context_of(nullptr, entity);
    if (is_alive(entity))
        die(request->battle, &context, entity);
    unsettle(request->battle, entity);
    request->battle->to_judge = true;
    return true;
}

static bool run_effect(Request *request) {
    const Rules *rules = request->battle->rules;
    const Command *command = request->command;
    int effect = rules->tags.items[find_tag(rules, "effect", command->effect, EFFECT_TAG, request->problem)].effect;
    if (effect < 0 || !check_alive(request, "target", request->target))
        return false;
    Context context = context_of(request->entity, request->target);
    effect_apply(request->battle, &context, request->target,
                 (Application){effect, command->stacks.given ? (int)command->stacks.value : 1, command->magnitude,
                               command->duration_ms.value, false});
    return true;
}

static bool run_cleanse(Request *request) {
    TagId tag = find_tag(request->battle->rules, "tag", request->command->tag, ANY_TAG, request->problem);
    Context context = context_of(nullptr, request->target);
    if (tag)
        cleanse(request->battle, &context, request->target, (Tags){&tag, 1},
                request->command->stacks.given ? (int)request->command->stacks.value : LIMIT_STACKS);
    return tag != TAG_NONE;
}

static void land_reported(Battle *battle, Entity *entity, int hit, Entity *target) {
    const Action *action = cast_step(battle, entity)->hits.items[hit];
    Context context = cast_context(entity);
    int landed = 0;
    list_each (reported, &entity->cast.reported) {
        if (reported->hit == hit && reported->target == target->handle)
            return;
        landed += reported->hit == hit;
    }
    if ((action->reach.max_targets && landed >= action->reach.max_targets) ||
        !may_reach(battle, action, &context, entity, target) || !holds(battle, &action->when, &context) ||
        !passes_filter(battle, action, &context, target))
        return;
    list_add(&entity->cast.reported, (ReportedHit){hit, target->handle});
    action_land(battle, action, &context, target);
}

static bool run_hit(Request *request) {
    Battle *battle = request->battle;
    const Command *command = request->command;
    Entity *entity = request->entity, *target;
    list_each (id, &command->targets)
        if (!find_entity(battle, "targets", *id, &target, request->problem))
            return false;
    if (entity->cast.id != command->cast.value)
        return refuse(request->problem, PROBLEM_CAST_OVER, "cast: %s is not in that cast", entity->id);
    const Step *step = cast_step(battle, entity);
    size_t hit = (size_t)command->hit.value;
    if (hit >= step->hits.count || step->hits.items[hit]->reach.delivery.type != DELIVER_REPORTED)
        return refuse(request->problem, PROBLEM_INVALID_FIELD, "hit: %s has no reported hit number %zu",
                      cast_skill(battle, entity)->name, hit);
    list_each (id, &command->targets)
        if (entity->cast.id)
            land_reported(battle, entity, (int)hit, g_hash_table_lookup(battle->by_id, *id));
    return true;
}

static bool run_revive(Request *request) {
    Entity *entity = request->entity;
    const MaybeNumber *health = &request->command->health;
    if (is_alive(entity) || entity->forfeited)
        return refuse(request->problem, PROBLEM_BAD_TARGET, "entity: %s %s", entity->id,
                      entity->forfeited ? "has forfeited" : "is alive");
    revive(request->battle, entity, nullptr,
           health->given ? health->value / entity->attributes[ATTRIBUTE_MAX_HEALTH] : 1);
    return true;
}

static bool run_add(Request *request) {
    Battle *battle = request->battle;
    const Command *command = request->command;
    EntitySetup setup = {command->entity,   command->character, command->team,      command->bot,
                         command->position, command->facing,    command->attributes};
    const Entity *namesake = g_hash_table_lookup(battle->by_id, setup.id);
    if (namesake && (is_present(namesake) || namesake->owner))
        return refuse(request->problem, PROBLEM_ENTITY_EXISTS, "entity: the match already has \"%s\"", setup.id);
    if (!entity_check(battle, &setup, "", request->problem))
        return false;
    entity_begin_life(battle, entity_join(battle, &setup, true));
    return true;
}

static bool run_remove(Request *request) {
    entity_remove(request->battle, request->entity, "removed");
    return true;
}

static bool run_bot(Request *request) {
    const Character *character = character_of(request->battle, request->entity);
    const bool *bot = &request->command->bot.value;
    if (*bot && !character->bot.think_ms)
        return refuse(request->problem, PROBLEM_INVALID_FIELD, "bot: the pack gives %s no bot", character->name);
    if (*bot == request->entity->bot)
        return true;
    emit(request->battle, &(Event){EVENT_BOT_CHANGED, .target = request->entity->id, .bot = bot});
    bot_set(request->battle, request->entity, *bot);
    return true;
}

static bool run_end(Request *request) {
    const Command *command = request->command;
    int winner = command->winner ? team_find(request->battle, command->winner) : -1;
    if (command->winner && winner < 0)
        return refuse(request->problem, PROBLEM_UNKNOWN_NAME, "winner: unknown team \"%s\"", command->winner);
    battle_end(request->battle, winner,
               winner >= 0                                            ? END_VICTORY
               : g_strcmp0(command->cause, END_CAUSES[END_IDLE]) == 0 ? END_IDLE
                                                                      : END_DELETED);
    return true;
}

Outcome command_run(Battle *battle, const Command *command, Problem *problem) {
    static bool (*const HANDLERS[COMMAND_TYPE_COUNT])(Request *) = {
        [COMMAND_SKILL] = run_skill,     [COMMAND_ELEMENT] = run_element, [COMMAND_MOVE] = run_move,
        [COMMAND_FORFEIT] = run_forfeit, [COMMAND_EFFECT] = run_effect,   [COMMAND_CLEANSE] = run_cleanse,
        [COMMAND_HIT] = run_hit,         [COMMAND_REVIVE] = run_revive,   [COMMAND_ADD] = run_add,
        [COMMAND_REMOVE] = run_remove,   [COMMAND_BOT] = run_bot,         [COMMAND_END] = run_end};
    Request request = {.battle = battle, .command = command, .problem = problem, .outcome = OUTCOME_DONE};
    if (command->type == COMMAND_PING)
        return OUTCOME_DONE;
    bool accepted =
        (command->type == COMMAND_ADD || find_entity(battle, "entity", command->entity, &request.entity, problem)) &&
        find_entity(battle, "target", command->target, &request.target, problem) && HANDLERS[command->type](&request);
    return accepted ? request.outcome : OUTCOME_REFUSED;
}
