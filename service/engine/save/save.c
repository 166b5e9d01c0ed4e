/* A battle's stored form. The same functions write and read it, and every index that is read is checked. Guard a new
 * field with codec_since, so that older saves still open. */
#include "engine/battle.h"

#include "base/codec.h"
#include "engine/combat/delayed_actions.h"
#include "engine/combat/effects.h"
#include "engine/combat/gauges.h"
#include "engine/core/formula_fields.h"
#include "engine/core/timer_heap.h"
#include "engine/entities/entity.h"
#include "engine/entities/lifecycle.h"
#include "engine/entities/tags.h"
#include "engine/modes/variables.h"
#include "engine/save/state_validation.h"
#include "engine/skills/casts.h"
#include "engine/skills/skill_input.h"
#include "engine/turns/turns.h"
#include "engine/world/motion.h"
#include "engine/world/volumes.h"

/* Far beyond any match, and far enough from overflow that times can be added. */
constexpr int64_t MAX_TIME_MS = (int64_t)1 << 56;

#define code_index(codec, field, count) codec_integer(codec, field, 0, (int64_t)(count) - 1)
#define code_index_or_none(codec, field, count) codec_integer(codec, field, -1, (int64_t)(count) - 1)
#define code_time(codec, field) codec_integer(codec, field, -1, MAX_TIME_MS)

static void code_deadline(Codec *codec, int64_t *time_ms) {
    int64_t coded = codec_ranged(codec, *time_ms == NEVER ? -1 : *time_ms, -1, MAX_TIME_MS);
    *time_ms = coded < 0 ? NEVER : coded;
}

/* What rounding to a whole millisecond has left over. */
static void code_rest(Codec *codec, double *rest_ms) {
    if (codec_since(codec, 2))
        codec_sparse_numbers(codec, rest_ms, 1);
    codec->failed |= !(fabs(*rest_ms) <= 0.5);
}

static void code_maybe_vector(Codec *codec, MaybeVector *vector) {
    if (codec_bool(codec, &vector->given))
        codec_vector(codec, &vector->value);
}

static void code_aim(Codec *codec, Context *context) {
    codec_integer(codec, &context->bounces, 0, LIMIT_BOUNCES);
    if (codec_natural(codec, &context->past))
        code_index(codec, &context->past_team, LIMIT_ENTITIES);
    if (codec_natural(codec, &context->applier))
        codec_integer(codec, &context->applier_past_team, 0, LIMIT_ENTITIES);
    if (codec_bool(codec, &context->turned))
        codec_natural(codec, &context->former_target);
    if (codec_integer(codec, &context->impact_kind, 0, IMPACT_FLIGHT)) {
        codec_vector(codec, &context->impact);
        codec_bool(codec, &context->impact_received);
    }
}

static void code_context(Codec *codec, const Rules *rules, Context *context) {
    if (codec_since(codec, 2))
        code_aim(codec, context);
    codec_natural(codec, &context->source);
    codec_natural(codec, &context->target);
    codec_vector(codec, &context->point);
    codec_vector(codec, &context->target_position);
    code_index(codec, &context->character, rules->characters.count);
    code_index_or_none(codec, &context->skill,
                       codec->failed ? 0 : rules->characters.items[context->character].skills.count);
    codec_integer(codec, &context->cast, 0, context->skill < 0 ? 0 : INT64_MAX);
    codec_integer(codec, &context->rewind_ms, 0, LIMIT_REWIND_MS);
    codec_integer(codec, &context->depth, 0, 2 * LIMIT_CHAIN_DEPTH);
    code_index_or_none(codec, &context->element, rules->elements.count);
    if (codec_since(codec, 2))
        codec_integer(codec, &context->held_ms, 0, LIMIT_DURATION_SECONDS * 1000);
    code_index(codec, &context->cause, rules->tags.count);
    code_index(codec, &context->label, rules->tags.count);
    for (size_t i = 0; i < LIMIT_HIT_TAGS; i++)
        code_index(codec, &context->tags[i], rules->tags.count);
    codec_sparse_numbers(codec, context->values, codec_since(codec, 2) ? VALUE_COUNT : VALUE_DECAY + 1);
}

static void code_motion(Codec *codec, Motion *motion) {
    codec_integer(codec, &motion->kind, 0, MOTION_PUSH);
    codec_vector(codec, &motion->to);
    code_time(codec, &motion->start_ms);
    code_time(codec, &motion->end_ms);
    if (motion->end_ms == motion->start_ms)
        motion->from = motion->to;
    else
        codec_vector(codec, &motion->from);
}

static void code_body(Codec *codec, Entity *entity) {
    codec_bool(codec, &entity->airborne);
    codec_bool(codec, &entity->immobile);
    code_motion(codec, &entity->motion);
    codec_list(codec, &entity->motion_history, 2 * LIMIT_REWIND_MS);
    list_each (motion, &entity->motion_history)
        code_motion(codec, motion);
    codec_vector(codec, &entity->facing);
    codec_vector(codec, &entity->spawn_position);
    codec_vector(codec, &entity->spawn_facing);
    if (codec_since(codec, 2)) {
        code_time(codec, &entity->last_life.next_ms);
        if (code_time(codec, &entity->last_life.timer_order) || entity->last_life.next_ms || !entity_is_alive(entity))
            codec_vector(codec, &entity->last_life.position);
    }
    codec_number(codec, &entity->move_allowance);
    code_time(codec, &entity->move_allowance_ms);
    code_deadline(codec, &entity->in_air_since_ms);
    if (entity->in_air_since_ms != NEVER)
        codec_number(codec, &entity->floor_height);
}

static void code_marks(Codec *codec, const Rules *rules, Entity *entity) {
    codec_list(codec, &entity->marks, rules->places.count);
    list_each (mark, &entity->marks) {
        code_index(codec, &mark->place, rules->places.count);
        codec_vector(codec, &mark->position);
    }
}

static void code_gauges(Codec *codec, const Battle *battle, Entity *entity) {
    for (int element = 0; element < (int)battle->rules->elements.count; element++) {
        Gauge *gauge = &entity->gauges[element];
        bool attached = codec_ranged(codec, (entity->attached & element_bit(element)) != 0, 0, 1);
        if (!attached && battle->rules->elements.items[element].recovery == 0)
            continue;
        codec_number(codec, &gauge->decay);
        code_time(codec, &gauge->since_ms);
        if (!attached)
            continue;
        entity->attached |= element_bit(element);
        codec_number(codec, &gauge->amount);
        codec_number(codec, &gauge->drain);
        codec_number(codec, &gauge->gain);
        code_deadline(codec, &gauge->expires_ms);
        code_deadline(codec, &gauge->ends_ms);
    }
}

static void code_effect(Codec *codec, const Rules *rules, ActiveEffect *active) {
    code_index(codec, &active->effect, rules->effects.count);
    codec_integer(codec, &active->stacks, 1, LIMIT_STACKS);
    codec_natural(codec, &active->instance);
    codec_natural(codec, &active->source);
    if (codec_since(codec, 2)) {
        codec_integer(codec, &active->origin.team, 0, LIMIT_ENTITIES);
        codec_bool(codec, &active->origin.past);
    }
    code_deadline(codec, &active->duration_ms);
    code_deadline(codec, &active->ends_ms);
    code_deadline(codec, &active->next_tick_ms);
    code_time(codec, &active->last_tick_ms);
    code_time(codec, &active->ticks);
    code_rest(codec, &active->duration_rest_ms);
    code_rest(codec, &active->end_carry_ms);
    code_rest(codec, &active->tick_carry_ms);
    codec_number(codec, &active->magnitude);
    codec_number(codec, &active->shield);
    codec_sparse_numbers(codec, active->modifiers,
                         codec->failed ? 0 : rules->effects.items[active->effect].modifiers.count);
}

static void code_input(Codec *codec, const Character *character, SkillInput *input) {
    code_index(codec, &input->skill, character->skills.count);
    code_index(codec, &input->step, codec->failed ? 0 : character->skills.items[input->skill].steps.count);
    codec_natural(codec, &input->target);
    code_maybe_vector(codec, &input->aim);
    code_maybe_vector(codec, &input->point);
    codec_integer(codec, &input->rewind_ms, 0, LIMIT_REWIND_MS);
    if (codec_since(codec, 2) && codec_bool(codec, &input->hold_ms.given))
        codec_integer(codec, &input->hold_ms.value, 0, LIMIT_DURATION_SECONDS * 1000);
}

static void code_cast_timing(Codec *codec, Entity *entity, const SkillStep *step) {
    constexpr int64_t MAX_MS = (int64_t)LIMIT_DURATION_SECONDS * 1000;
    CastTiming *timing = codec_reading(codec) ? cast_timing_reset(entity, step) : entity->timing;
    codec_integer(codec, &timing->step.duration_ms, 0, MAX_MS);
    codec_integer(codec, &timing->step.min_hold_ms, 0, MAX_MS);
    codec_integer(codec, &timing->step.cancel_window.from_ms, 0, MAX_MS);
    codec_integer(codec, &timing->step.cancel_window.to_ms, -1, MAX_MS);
    codec_list(codec, &timing->timeline, step->timeline_rules.count ? LIMIT_TIMELINE : 0);
    list_each (entry, &timing->timeline) {
        size_t rule = 0;
        while (!codec_reading(codec) && step->timeline_rules.items[rule].action != entry->action)
            rule++;
        code_index(codec, &rule, step->timeline_rules.count);
        entry->action = step->timeline_rules.items[rule].action;
        codec_integer(codec, &entry->at_ms, 0, MAX_MS);
    }
    if (codec_reading(codec))
        cast_timing_finish(timing);
}

static void code_skills(Codec *codec, const Character *character, Entity *entity) {
    for (size_t slot = 0; slot < character->cooldown_names.list.count; slot++) {
        code_time(codec, &entity->cooldowns[slot].full_ms);
        codec_integer(codec, &entity->cooldowns[slot].period_ms, 0, LIMIT_DURATION_SECONDS * 1000);
        code_rest(codec, &entity->cooldowns[slot].full_rest_ms);
        code_rest(codec, &entity->cooldowns[slot].period_rest_ms);
    }
    Cast *cast = &entity->cast;
    if (codec_natural(codec, &cast->id)) {
        code_input(codec, character, &cast->input);
        const SkillStep *step =
            codec->failed ? nullptr : &character->skills.items[cast->input.skill].steps.items[cast->input.step];
        if (step && step->varies)
            code_cast_timing(codec, entity, step);
        codec_vector(codec, &cast->point);
        code_time(codec, &cast->start_ms);
        codec_natural(codec, &cast->next_moment);
        codec_list(codec, &cast->reported, codec->out ? INT32_MAX : codec->in.length);
        list_each (reported, &cast->reported) {
            code_index(codec, &reported->hit, LIMIT_LIST_LENGTH);
            codec_natural(codec, &reported->target);
        }
    }
    if (code_time(codec, &entity->combo.to_ms) >= 0) {
        code_time(codec, &entity->combo.from_ms);
        code_index(codec, &entity->combo.skill, character->skills.count);
        code_index(codec, &entity->combo.step,
                   codec->failed ? 0 : character->skills.items[entity->combo.skill].steps.count);
    }
    if (codec_since(codec, 2) && codec_natural(codec, &entity->forced.instance))
        code_deadline(codec, &entity->forced.due_ms);
    code_deadline(codec, &entity->queued.due_ms);
    if (entity->queued.due_ms != NEVER) {
        code_input(codec, character, &entity->queued.input);
        codec_text(codec, entity->queued.command, sizeof entity->queued.command);
    }
}

static void code_records(Codec *codec, const Rules *rules, Entity *entity) {
    codec_list(codec, &entity->counter_windows, LIMIT_COUNTERS);
    list_each (window, &entity->counter_windows) {
        code_index(codec, &window->use.counter, rules->counters.count);
        codec_integer(codec, &window->use.key, 0, UINT32_MAX);
        codec_natural(codec, &window->source);
        code_time(codec, &window->ends_ms);
        codec_natural(codec, &window->count);
    }
    codec_list(codec, &entity->attackers, LIMIT_ENTITIES + LIMIT_SPAWNED);
    list_each (attacker, &entity->attackers) {
        codec_natural(codec, &attacker->source);
        codec_number(codec, &attacker->threat);
        code_time(codec, &attacker->last_hit_ms);
    }
    Statistics *statistics = &entity->statistics;
    codec_number(codec, &statistics->damage_dealt);
    codec_number(codec, &statistics->damage_taken);
    codec_number(codec, &statistics->healing);
    code_time(codec, &statistics->kills);
    code_time(codec, &statistics->deaths);
    code_time(codec, &statistics->assists);
    code_time(codec, &statistics->reactions);
}

static void code_loadout(Codec *codec, const Rules *rules, const Character *character, Loadout *loadout) {
    const size_t counts[] = {[LOADOUT_EFFECT] = rules->effects.count,
                             [LOADOUT_TAG] = rules->tags.count,
                             [LOADOUT_UNLEARNED] = character->skills.count};
    codec_list(codec, loadout, LIMIT_LOADOUT + LIMIT_SKILLS);
    list_each (entry, loadout) {
        codec_integer(codec, &entry->kind, 0, LOADOUT_UNLEARNED);
        codec_integer(codec, &entry->index, entry->kind == LOADOUT_TAG, (int64_t)counts[entry->kind] - 1);
    }
}

static void code_roster(Codec *codec, const Battle *battle, Entity *entity) {
    code_loadout(codec, battle->rules, character_of(battle, entity), &entity->loadout);
    code_loadout(codec, battle->rules, character_of(battle, entity), &entity->issued_loadout);
    if (codec_natural(codec, &entity->attachment.carrier))
        codec_vector(codec, &entity->attachment.offset);
    codec_natural(codec, &entity->leader);
    code_time(codec, &entity->switch_ready_ms);
}

static void rebuild_entity(Battle *battle, Entity *entity) {
    const Rules *rules = battle->rules;
    int element;
    elements_each (element, entity->attached)
        entity_count_tag(battle, entity, element_tag(rules, element), 1);
    list_each (active, &entity->effects)
        effect_count_tags(battle, entity, &rules->effects.items[active->effect], 1);
    if (entity->cast.id)
        cast_count_tags(battle, entity, 1);
    loadout_count_tags(battle, entity);
    g_hash_table_insert(battle->by_id, entity->id, entity);
    battle->roster_count += !entity->owner;
}

static void code_entity(Codec *codec, Battle *battle, Entity *entity) {
    const Rules *rules = battle->rules;
    Handle generation = (Handle)codec_ranged(codec, (int64_t)(entity->handle / HANDLE_GENERATION), 0, (int64_t)1 << 40);
    entity->handle = generation * HANDLE_GENERATION + entity->handle % HANDLE_GENERATION;
    if (codec_integer(codec, &entity->life, 0, LIFE_VACANT) == LIFE_VACANT)
        return;
    codec_text(codec, entity->id, sizeof entity->id);
    codec_natural(codec, &entity->owner);
    code_time(codec, &entity->serial);
    code_index(codec, &entity->team, battle->teams.count);
    code_index(codec, &entity->character, rules->characters.count);
    if (codec->failed)
        return;
    if (codec_reading(codec))
        entity_set_character(battle, entity, entity->character);
    codec_integer(codec, &entity->bot, 0, character_of(battle, entity)->bot.think_ms > 0);
    codec_bool(codec, &entity->forfeited);
    code_body(codec, entity);
    if (codec_since(codec, 2))
        code_marks(codec, rules, entity);
    codec_sparse_numbers(codec, entity->attributes, 3 * rules->attributes.count);
    code_gauges(codec, battle, entity);
    codec_list(codec, &entity->effects, LIMIT_EFFECTS);
    list_each (active, &entity->effects)
        code_effect(codec, rules, active);
    if (codec_since(codec, 2)) {
        codec_list(codec, &entity->waiting_effects, LIMIT_EFFECTS);
        list_each (waiting, &entity->waiting_effects)
            code_effect(codec, rules, waiting);
        codec_bool(codec, &entity->followed);
    }
    code_skills(codec, character_of(battle, entity), entity);
    code_records(codec, rules, entity);
    if (codec_since(codec, 2))
        code_roster(codec, battle, entity);
    code_deadline(codec, &entity->think_ms);
    code_deadline(codec, &entity->expires_ms);
    code_deadline(codec, &entity->respawn_ms);
    if (codec_reading(codec) && !codec->failed)
        rebuild_entity(battle, entity);
}

static void code_resolved_action(Codec *codec, Action *copy) {
    list_each (field, &copy->fields) {
        double number = field_load(field, copy);
        codec_number(codec, &number);
        field_store(field, copy, number);
    }
    targeting_derive(&copy->targeting);
}

static void code_volume(Codec *codec, const Rules *rules, Volume *volume) {
    if (!codec_natural(codec, &volume->instance))
        return;
    code_index(codec, &volume->action, rules->actions.count);
    const Action *action = codec->failed ? nullptr : rules->actions.items[volume->action];
    if (action && action->fields.count)
        code_resolved_action(codec, volume->resolved ? volume->resolved : volume_copy_action(volume, action));
    code_context(codec, rules, &volume->context);
    codec_vector(codec, &volume->position);
    codec_vector(codec, &volume->direction);
    code_time(codec, &volume->start_ms);
    code_time(codec, &volume->last_ms);
    codec_list(codec, &volume->already_hit, codec->out ? INT32_MAX : codec->in.length);
    list_each (handle, &volume->already_hit)
        codec_natural(codec, handle);
    if (codec_since(codec, 2) && codec_integer(codec, &volume->leg, 0, LEG_RETURN))
        codec_integer(codec, &volume->earlier_hits, 0, (int64_t)volume->already_hit.count);
}

static void code_timer(Codec *codec, Battle *battle, Timer *timer) {
    const size_t slot_counts[] = {[TIMER_ACTION] = battle->delayed.slots.count,
                                  [TIMER_VOLUME] = battle->volumes.slots.count,
                                  [TIMER_AIR_TIME] = battle->entities.count,
                                  [TIMER_ENTITY] = battle->entities.count,
                                  [TIMER_MODE] = battle->mode >= 0};
    code_time(codec, &timer->due_ms);
    codec_natural(codec, &timer->order);
    codec_integer(codec, &timer->kind, 0, TIMER_MODE);
    code_index(codec, &timer->slot, slot_counts[timer->kind]);
    if (codec->failed)
        return;
    if (timer->kind == TIMER_ENTITY)
        battle->entities.items[timer->slot]->timer_index = (int)(timer - battle->timers.heap.items);
    if (timer->kind == TIMER_AIR_TIME)
        battle->entities.items[timer->slot]->has_air_timer = true;
}

static void code_progress(Codec *codec, Battle *battle) {
    int64_t *const counts[] = {&battle->time_ms,       &battle->seq,
                               &battle->last_cast,     &battle->last_instance,
                               &battle->last_serial,   &battle->timers.last_order,
                               &battle->budget.second, &battle->budget.steps_in_second};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        codec_integer(codec, counts[i], 0, MAX_TIME_MS);
    codec_word(codec, &battle->random);
    codec_bool(codec, &battle->manual_clock);
    code_index_or_none(codec, &battle->mode, battle->rules->modes.count);
    codec_integer(codec, &battle->phase, battle->mode < 0 ? PHASE_RUNNING : PHASE_COUNTDOWN, PHASE_ENDED);
    code_index(codec, &battle->end_cause, END_COUNT);
    codec_list(codec, &battle->teams, LIMIT_ENTITIES);
    list_each (team, &battle->teams) {
        codec_text(codec, team->name, sizeof team->name);
        code_time(codec, &team->kills);
        code_time(codec, &team->deaths);
        if (codec_since(codec, 2))
            codec_bool(codec, &team->contends);
    }
    code_index_or_none(codec, &battle->winner, battle->teams.count);
}

/* Format 1 did not record which teams contend. All do but those that hold only entities that are no contestants. */
static void infer_contending_teams(Battle *battle) {
    list_each (team, &battle->teams)
        team->contends = true;
    list_each (entity, &battle->entities)
        if ((*entity)->life != LIFE_VACANT && !(*entity)->owner)
            battle->teams.items[(*entity)->team].contends = false;
    list_each (entity, &battle->entities)
        if (entity_is_contestant(battle, *entity))
            battle->teams.items[(*entity)->team].contends = true;
}

/* Nothing is stored for a battle without turns, which no older save can have. */
static void code_turns(Codec *codec, Battle *battle) {
    constexpr int MAX_PLACE = LIMIT_ENTITIES + LIMIT_SPAWNED;
    Turns *turns = &battle->turns;
    if (codec_reading(codec) && !codec->failed)
        turns_init(battle);
    if (!turns->rules)
        return;
    codec_integer(codec, &turns->cycle, 0, MAX_TIME_MS);
    codec_integer(codec, &turns->place, BEFORE_FIRST_PLACE, MAX_PLACE);
    codec_bool(codec, &turns->played);
    code_deadline(codec, &turns->limit_ms);
    code_deadline(codec, &turns->patience_ms);
    code_deadline(codec, &turns->due_ms);
    list_each (entity, &battle->entities) {
        EntityTurn *turn = &(*entity)->turn;
        if ((*entity)->life == LIFE_VACANT)
            continue;
        codec_integer(codec, &turn->clock_ms, 0, MAX_TIME_MS);
        codec_integer(codec, &turn->place, 0, MAX_PLACE);
        if (codec_integer(codec, &turn->stage, 0, TURN_LEAVING) == TURN_WAITING)
            continue;
        code_index(codec, &turn->cause, TURN_CAUSE_COUNT);
        codec_integer(codec, &turn->decisions, 0, LIMIT_TURN_BOT_DECISIONS);
        code_time(codec, &turn->patience_ms);
        codec_number(codec, &turn->walked);
        codec_bool(codec, &turn->arriving);
    }
    list_each (volume, &battle->volumes.slots)
        if ((*volume)->instance)
            codec_integer(codec, &(*volume)->age_ms, 0, MAX_TIME_MS);
}

static void code_round(Codec *codec, Battle *battle) {
    const Mode *mode = mode_of(battle);
    variables_grow(battle);
    if (!codec_since(codec, 2)) {
        battle->round = (Round){1, mode ? mode->countdown_ms : 0};
        return;
    }
    codec_integer(codec, &battle->round.number, 1, MAX(mode ? mode->rounds.limit : 1, 1));
    codec_integer(codec, &battle->round.starts_ms, 0, MAX_TIME_MS);
    codec_integer(codec, &battle->round.paused, 0, mode && mode->rounds.wins);
    list_each (team, &battle->teams)
        codec_integer(codec, &team->rounds_won, 0, battle->round.number);
    list_each (value, &battle->variables)
        codec_number(codec, value);
}

static void code_battle(Codec *codec, Battle *battle) {
    const Rules *rules = battle->rules;
    code_progress(codec, battle);
    if (!codec->failed)
        code_round(codec, battle);
    size_t count = (size_t)codec_ranged(codec, (int64_t)battle->entities.count, 0, LIMIT_ENTITIES + LIMIT_SPAWNED);
    for (size_t i = 0; i < count && !codec->failed; i++)
        code_entity(codec, battle, codec_reading(codec) ? entity_allocate(battle) : battle->entities.items[i]);
    if (!codec_since(codec, 2) && !codec->failed)
        infer_contending_teams(battle);
    codec_list(codec, &battle->volumes.slots, LIMIT_VOLUMES);
    list_each (volume, &battle->volumes.slots)
        code_volume(codec, rules, *volume ? *volume : (*volume = g_new0(Volume, 1)));
    codec_list(codec, &battle->delayed.slots, LIMIT_TIMERS);
    list_each (pending, &battle->delayed.slots)
        if (code_index_or_none(codec, &pending->action, rules->actions.count) >= 0)
            code_context(codec, rules, &pending->context);
    codec_list(codec, &battle->timers.heap, LIMIT_TIMERS + LIMIT_VOLUMES + 2 * (LIMIT_ENTITIES + LIMIT_SPAWNED) + 1);
    list_each (timer, &battle->timers.heap)
        code_timer(codec, battle, timer);
    code_turns(codec, battle);
}

/* The cast is safe: when writing, the codec stores each value back over itself, which changes nothing. */
void battle_save(const Battle *battle, Buffer *out) {
    code_battle(&codec_writer(out), (Battle *)battle);
}

Battle *battle_restore(const Rules *rules, Slice saved, int64_t data_version, Observer observer) {
    Battle *battle = battle_allocate(rules, observer);
    Codec codec = codec_reader(saved, data_version);
    code_battle(&codec, battle);
    attachments_rebuild(battle);
    volumes_rebuild(&battle->volumes);
    delayed_actions_rebuild(&battle->delayed);
    if (!codec_complete(&codec) || !battle_is_valid(battle))
        g_clear_pointer(&battle, battle_destroy);
    return battle;
}
