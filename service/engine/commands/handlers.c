/* Each handler makes all of its checks before its first change, so that a refused command changes nothing. */
#include "engine/commands/handlers.h"

#include "engine/bots/bots.h"
#include "engine/combat/effects.h"
#include "engine/combat/health.h"
#include "engine/combat/hits.h"
#include "engine/commands/lookups.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/entities/lifecycle.h"
#include "engine/entities/parties.h"
#include "engine/entities/tags.h"
#include "engine/modes/modes.h"
#include "engine/skills/cast_endings.h"
#include "engine/skills/casts.h"
#include "engine/skills/cooldowns.h"
#include "engine/skills/skill_input.h"
#include "engine/turns/turns.h"
#include "engine/world/move_validation.h"
#include "engine/world/movement.h"

typedef struct {
    Battle *battle;
    const Command *command;
    Entity *entity, *target;
    Problem *problem;
    Outcome outcome;
} Invocation;

static bool check_alive(const Invocation *invocation, const char *field, const Entity *entity) {
    return !entity || entity_is_alive(entity) ||
           refuse(invocation->problem, PROBLEM_DEAD, "%s: %s is dead", field, entity->id);
}

static bool check_in_control(const Invocation *invocation) {
    if (invocation->command->player && invocation->entity->bot)
        return refuse(invocation->problem, PROBLEM_BOT, "entity: %s is controlled by a bot", invocation->entity->id);
    return check_alive(invocation, "entity", invocation->entity);
}

static bool check_started(const Invocation *invocation) {
    const Battle *battle = invocation->battle;
    return battle->phase != PHASE_COUNTDOWN ||
           refuse(invocation->problem, PROBLEM_NOT_STARTED, "the match starts in %.3f s",
                  ms_to_seconds(battle->round.starts_ms - battle->time_ms));
}

static bool check_turn(const Invocation *invocation) {
    return turn_check(invocation->battle, invocation->entity, invocation->problem);
}

static int rewind_of(const Invocation *invocation) {
    const MaybeInteger *seen = &invocation->command->seen_ms;
    return seen->given ? (int)CLAMP(invocation->battle->time_ms - seen->value, 0, LIMIT_REWIND_MS) : 0;
}

/* Whether the sender saw its target in a life that has ended since. */
static bool aims_at_past_life(const Invocation *invocation) {
    const Entity *target = invocation->target;
    return target && target != invocation->entity && !life_is_seen(invocation->battle, target, rewind_of(invocation));
}

static bool refuse_past_life(const Invocation *invocation) {
    return refuse(invocation->problem, PROBLEM_DEAD, "target: %s has begun a new life since the time in `seen`",
                  invocation->target->id);
}

/* Its skill is -1 where the command names none. */
static bool read_input(const Invocation *invocation, SkillInput *input) {
    const Command *command = invocation->command;
    const Names *skills = &character_of(invocation->battle, invocation->entity)->skill_names;
    *input = (SkillInput){.skill = command->skill ? names_find(skills, command->skill) : -1,
                          .target = handle_of(invocation->target),
                          .aim = command->aim,
                          .point = command->point,
                          .rewind_ms = rewind_of(invocation),
                          .hold_ms = command->hold_ms};
    return input->skill >= 0 || !command->skill ||
           lookup_refuse_unknown(invocation->problem, "skill", "skill", command->skill, skills);
}

static bool run_release(Invocation *invocation) {
    SkillInput input;
    Battle *battle = invocation->battle;
    Entity *entity = invocation->entity;
    if (!read_input(invocation, &input) || !check_in_control(invocation) ||
        (cast_is_holding(battle, entity) &&
         !turn_check_skill(battle, entity, entity->cast.input.skill, invocation->problem)))
        return false;
    if (aims_at_past_life(invocation))
        input.target = 0;
    return cast_release(battle, entity, input, invocation->problem);
}

static bool run_cancel(Invocation *invocation) {
    return check_in_control(invocation) && cast_cancel(invocation->battle, invocation->entity, invocation->problem);
}

static bool run_skill(Invocation *invocation) {
    const Command *command = invocation->command;
    SkillInput input;
    if (!read_input(invocation, &input))
        return false;
    if (!check_in_control(invocation) || !check_started(invocation) ||
        !turn_check_skill(invocation->battle, invocation->entity, input.skill, invocation->problem))
        return false;
    if (aims_at_past_life(invocation)) {
        const Skill *skill = &character_of(invocation->battle, invocation->entity)->skills.items[input.skill];
        if (skill->needs_target || (skill->uses_point && !input.point.given))
            return refuse_past_life(invocation);
        input.target = 0;
    }
    invocation->outcome =
        skill_input_submit(invocation->battle, invocation->entity, input, command->id, invocation->problem);
    return invocation->outcome != OUTCOME_REFUSED;
}

static bool check_element_allowed(const Invocation *invocation, int element) {
    const Command *command = invocation->command;
    const Character *character = character_of(invocation->battle, invocation->entity);
    const ElementGrant *grant = &character->applies;
    Problem *problem = invocation->problem;
    int64_t max_duration_ms = grant->max_duration_ms ? grant->max_duration_ms
                                                     : invocation->battle->rules->elements.items[element].duration_ms;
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
        return refuse(problem, PROBLEM_FORBIDDEN, "amount: the player of a %s may apply at most %.15g", character->name,
                      grant->max_amount);
    if (command->duration_ms.value > max_duration_ms)
        return refuse(problem, PROBLEM_FORBIDDEN, "duration: the player of a %s may set at most %.15g s",
                      character->name, ms_to_seconds(max_duration_ms));
    return true;
}

static bool check_can_apply_now(const Invocation *invocation) {
    Battle *battle = invocation->battle;
    const Entity *entity = invocation->entity, *target = invocation->target;
    const Character *character = character_of(battle, entity);
    TagId blocked = entity_matching_tag(entity, character->blocked_by);
    if (!blocked)
        blocked = forces_controlling_tag(battle, entity);
    int64_t wait_ms = entity->cooldowns[COOLDOWN_SLOT_ELEMENTS].full_ms - entity_clock_ms(battle, entity);
    double distance = distance_to_body(battle, entity, target, rewind_of(invocation));
    if (blocked)
        return refuse(invocation->problem, PROBLEM_BLOCKED, "entity: %s cannot act while it has %s", entity->id,
                      tag_name(battle->rules, blocked));
    if (wait_ms > 0)
        return refuse(invocation->problem, PROBLEM_COOLDOWN, "element: %s cannot apply an element for another %.3f %s",
                      entity->id, ms_to_seconds(wait_ms), battle->turns.rules ? "turns" : "s");
    if (!(relation_of(entity, target) & character->applies.relations) && !character_of(battle, target)->object)
        return refuse(invocation->problem, PROBLEM_BAD_TARGET, "target: %s may not apply elements to %s", entity->id,
                      target->id);
    double range = field_of(battle, &character->applies, range, context_of(entity, target));
    if (distance > range + EPSILON)
        return refuse(invocation->problem, PROBLEM_OUT_OF_RANGE, "target: is %.6g away, but the range of %s is %.6g",
                      distance, entity->id, range);
    return forces_check_target(battle, entity, target->handle, invocation->problem);
}

static bool run_element(Invocation *invocation) {
    Battle *battle = invocation->battle;
    const Rules *rules = battle->rules;
    const Command *command = invocation->command;
    Context hit = context_of(invocation->entity, invocation->target);
    HitRule rule = {.duration_ms = command->duration_ms.value,
                    .icd = {-1, counter_key(command->icd_tag)},
                    .damage_limit.counter = -1};
    hit.element =
        rules->tags.items[lookup_tag(rules, "element", command->element, ELEMENT_TAG, invocation->problem)].element;
    if (hit.element < 0 || (command->player && !check_element_allowed(invocation, hit.element)))
        return false;
    for (size_t i = 0; i < command->tags.count; i++)
        if (!(hit.tags[i] = lookup_tag(rules, "tags", command->tags.items[i], ANY_TAG, invocation->problem)))
            return false;
    if (command->icd && (rule.icd.counter = names_find(&rules->counter_names, command->icd)) < 0)
        return lookup_refuse_unknown(invocation->problem, "icd", "counter", command->icd, &rules->counter_names);
    if (!check_in_control(invocation) || !check_alive(invocation, "target", invocation->target) ||
        !check_started(invocation) ||
        (command->player && (!check_turn(invocation) || !check_can_apply_now(invocation))))
        return false;
    if (aims_at_past_life(invocation))
        return refuse_past_life(invocation);
    double amount = command->amount.given ? command->amount.value : 1, damage = command->damage.value;
    if (command->player) {
        const ElementGrant *grant = &character_of(battle, invocation->entity)->applies;
        int64_t cooldown_ms = field_of(battle, grant, cooldown_ms, hit);
        invocation->entity->cooldowns[COOLDOWN_SLOT_ELEMENTS] =
            (Cooldown){entity_clock_after(battle, invocation->entity, cooldown_ms), cooldown_ms};
        amount = MIN(amount, grant->max_amount);
        damage = formula_value(battle, &grant->damage, &hit);
        if (!rule.duration_ms && grant->max_duration_ms)
            rule.duration_ms = MIN(grant->max_duration_ms, rules->elements.items[hit.element].duration_ms);
    }
    hit.values[VALUE_HIT_AMOUNT] = amount;
    hit.values[VALUE_HIT_BASE] = MAX(damage, 0);
    hit_resolve(battle, &hit, &rule, invocation->target);
    return true;
}

static bool run_move(Invocation *invocation) {
    const char *carrier = id_of(invocation->battle, invocation->entity->attachment.carrier);
    if (carrier)
        return refuse(invocation->problem, PROBLEM_LOCKED, "entity: %s moves only with %s", invocation->entity->id,
                      carrier);
    return (!invocation->command->player || check_in_control(invocation)) &&
           move_apply_command(invocation->battle, invocation->entity, invocation->command, invocation->problem);
}

static void give_up(Battle *battle, Entity *entity) {
    entity->respawn_ms = NEVER;
    event_emit(battle, FORFEITED_EVENT(.target = entity->id));
    Context context = context_of(nullptr, entity);
    if (entity_is_alive(entity))
        entity_die(battle, &context, entity);
    chain_mark_dirty(battle, entity);
}

static bool run_forfeit(Invocation *invocation) {
    Entity *entity = invocation->entity;
    if (entity->forfeited)
        return refuse(invocation->problem, PROBLEM_DEAD, "entity: %s has already forfeited", entity->id);
    Members members = party_members(invocation->battle, entity);
    for (size_t i = 0; i < members.count; i++)
        members.items[i]->forfeited = true;
    for (size_t i = 0; i < members.count; i++)
        give_up(invocation->battle, members.items[i]);
    invocation->battle->victory_check_due = true;
    return true;
}

static bool run_effect(Invocation *invocation) {
    const Rules *rules = invocation->battle->rules;
    const Command *command = invocation->command;
    int effect =
        rules->tags.items[lookup_tag(rules, "effect", command->effect, EFFECT_TAG, invocation->problem)].effect;
    if (effect < 0 || (!rules->effects.items[effect].kept && !check_alive(invocation, "target", invocation->target)))
        return false;
    Context context = context_of(invocation->entity, invocation->target);
    effect_apply(invocation->battle, &context, invocation->target,
                 (EffectApplication){effect, command->stacks.given ? (int)command->stacks.value : 1, command->magnitude,
                                     (double)command->duration_ms.value, false});
    return true;
}

static bool run_cleanse(Invocation *invocation) {
    TagId tag = lookup_tag(invocation->battle->rules, "tag", invocation->command->tag, ANY_TAG, invocation->problem);
    Context context = context_of(nullptr, invocation->target);
    if (tag)
        effects_cleanse(invocation->battle, &context, invocation->target, (Tags){&tag, 1},
                        invocation->command->stacks.given ? (int)invocation->command->stacks.value : LIMIT_STACKS);
    return tag != TAG_NONE;
}

static bool run_hit(Invocation *invocation) {
    Battle *battle = invocation->battle;
    const Command *command = invocation->command;
    Entity *entity = invocation->entity, *target;
    list_each (id, &command->targets)
        if (!lookup_entity(battle, "targets", *id, &target, invocation->problem))
            return false;
    if (entity->cast.id != command->cast.value)
        return refuse(invocation->problem, PROBLEM_CAST_OVER, "cast: is not the current cast of %s", entity->id);
    const SkillStep *step = cast_step(battle, entity);
    size_t hit = (size_t)command->hit.value;
    if (hit >= step->hits.count || step->hits.items[hit]->targeting.delivery.type != DELIVER_REPORTED)
        return refuse(invocation->problem, PROBLEM_INVALID_FIELD, "hit: %s has no reported hit number %zu",
                      cast_skill(battle, entity)->name, hit);
    list_each (id, &command->targets)
        if (entity->cast.id)
            cast_apply_reported_hit(battle, entity, (int)hit, g_hash_table_lookup(battle->by_id, *id));
    return true;
}

static bool run_revive(Invocation *invocation) {
    Entity *entity = invocation->entity;
    const MaybeNumber *health = &invocation->command->health;
    if (entity_is_alive(entity) || entity->forfeited)
        return refuse(invocation->problem, PROBLEM_BAD_TARGET, "entity: %s %s", entity->id,
                      entity->forfeited ? "has forfeited" : "is alive");
    if (health->given)
        entity_revive_with_health(invocation->battle, entity, health->value);
    else
        entity_revive(invocation->battle, entity, nullptr, 1);
    return true;
}

static bool run_add(Invocation *invocation) {
    Battle *battle = invocation->battle;
    const Command *command = invocation->command;
    EntitySetup setup = {command->entity,   command->character, command->team,       command->bot,
                         command->position, command->facing,    command->attributes, command->effects,
                         command->tags,     command->skills,    command->party};
    const Entity *existing = g_hash_table_lookup(battle->by_id, setup.id);
    if (existing && (entity_is_present(existing) || existing->owner))
        return refuse(invocation->problem, PROBLEM_ENTITY_EXISTS, "entity: the match already has \"%s\"", setup.id);
    if (!entity_check_setup(battle, &setup, "", invocation->problem))
        return false;
    entity_start_life(battle, entity_add(battle, &setup, true));
    return true;
}

static bool run_remove(Invocation *invocation) {
    entity_remove(invocation->battle, invocation->entity, "removed");
    return true;
}

static bool run_bot(Invocation *invocation) {
    const Character *character = character_of(invocation->battle, invocation->entity);
    const bool *bot = &invocation->command->bot.value;
    if (*bot && !character->bot.think_ms)
        return refuse(invocation->problem, PROBLEM_INVALID_FIELD, "bot: the pack gives %s no bot", character->name);
    Members members = party_members(invocation->battle, invocation->entity);
    for (size_t i = 0; i < members.count; i++) {
        Entity *member = members.items[i];
        if (*bot == member->bot || !character_of(invocation->battle, member)->bot.think_ms)
            continue;
        event_emit(invocation->battle, BOT_CHANGED_EVENT(.target = member->id, .bot = *bot));
        bot_set(invocation->battle, member, *bot);
    }
    return true;
}

static bool run_equip(Invocation *invocation) {
    const Command *command = invocation->command;
    Entity *entity = invocation->entity;
    LoadoutNames names = {command->effects, command->tags, command->skills};
    bool gains = command->type == COMMAND_EQUIP;
    if (!loadout_check(invocation->battle, character_of(invocation->battle, entity), gains ? entity : nullptr, names,
                       "", invocation->problem))
        return false;
    loadout_change(invocation->battle, entity, names, gains);
    return true;
}

static bool run_switch(Invocation *invocation) {
    invocation->entity = party_on_field(invocation->battle, invocation->entity);
    return check_in_control(invocation) &&
           party_request_switch(invocation->battle, invocation->entity, invocation->target, invocation->problem);
}

static bool run_end(Invocation *invocation) {
    const Command *command = invocation->command;
    int winner = command->winner ? team_find(invocation->battle, command->winner) : -1;
    if (command->winner && (winner < 0 || !invocation->battle->teams.items[winner].contends))
        return refuse(invocation->problem, PROBLEM_UNKNOWN_NAME, "winner: unknown team \"%s\"", command->winner);
    battle_end(invocation->battle, winner,
               winner >= 0                                            ? END_VICTORY
               : g_strcmp0(command->cause, END_CAUSES[END_IDLE]) == 0 ? END_IDLE
                                                                      : END_DELETED);
    return true;
}

static bool run_end_turn(Invocation *invocation) {
    if (!invocation->battle->turns.rules)
        return refuse(invocation->problem, PROBLEM_NOT_YOUR_TURN, "type: end_turn needs a mode that has turns");
    if (!check_in_control(invocation) || !check_started(invocation) || !check_turn(invocation))
        return false;
    turn_finish(invocation->battle, invocation->entity, TURN_DONE);
    return true;
}

Outcome command_run(Battle *battle, const Command *command, Problem *problem) {
    static bool (*const HANDLERS[COMMAND_TYPE_COUNT])(Invocation *) = {
        [COMMAND_SKILL] = run_skill,       [COMMAND_ELEMENT] = run_element, [COMMAND_MOVE] = run_move,
        [COMMAND_FORFEIT] = run_forfeit,   [COMMAND_EFFECT] = run_effect,   [COMMAND_CLEANSE] = run_cleanse,
        [COMMAND_HIT] = run_hit,           [COMMAND_REVIVE] = run_revive,   [COMMAND_ADD] = run_add,
        [COMMAND_REMOVE] = run_remove,     [COMMAND_BOT] = run_bot,         [COMMAND_END] = run_end,
        [COMMAND_EQUIP] = run_equip,       [COMMAND_UNEQUIP] = run_equip,   [COMMAND_SWITCH] = run_switch,
        [COMMAND_END_TURN] = run_end_turn, [COMMAND_RELEASE] = run_release, [COMMAND_CANCEL] = run_cancel};
    Invocation invocation = {.battle = battle, .command = command, .problem = problem, .outcome = OUTCOME_DONE};
    if (command->type == COMMAND_PING)
        return OUTCOME_DONE;
    if ((command->type != COMMAND_ADD &&
         !lookup_entity(battle, "entity", command->entity, &invocation.entity, problem)) ||
        !lookup_entity(battle, "target", command->target, &invocation.target, problem))
        return OUTCOME_REFUSED;
    /* A token is for a whole party. */
    if (command->player) {
        invocation.entity = party_on_field(battle, invocation.entity);
        if (command->type != COMMAND_SWITCH)
            invocation.target = party_exposed(battle, invocation.entity, invocation.target);
    }
    return HANDLERS[command->type](&invocation) ? invocation.outcome : OUTCOME_REFUSED;
}
