/* Makes up setups and commands for any pack from a run of bytes. The property tests and the fuzzers share it. */
#pragma once

#include "engine/state.h"
#include "wire/requests.h"

/* Once the bytes run out, every choice is the first. */
typedef struct {
    const uint8_t *bytes;
    size_t left;
} Monkey;

static inline size_t monkey_choose(Monkey *monkey, size_t count) {
    size_t choice = 0;
    for (size_t range = 1; range < count && monkey->left > 0; range <<= 8, monkey->left--)
        choice = choice << 8 | *monkey->bytes++;
    return count ? choice % count : 0;
}

static inline bool monkey_one_in(Monkey *monkey, size_t count) {
    return monkey_choose(monkey, count) == count - 1;
}

static inline double monkey_number(Monkey *monkey) {
    static const double NUMBERS[] = {1, 2, 0.5, 3, 0.1, 10, 100, 0, 1000, 0.001, 5000, 1e-6, 86400, 1e9, 1e12, -1};
    return NUMBERS[monkey_choose(monkey, G_N_ELEMENTS(NUMBERS))];
}

static inline const char *monkey_name(Monkey *monkey, const Names *names) {
    return names->list.count ? names->list.items[monkey_choose(monkey, names->list.count)] : "nothing";
}

static inline MaybeVector monkey_vector(Monkey *monkey, Vec3 near) {
    static const double SCALES[] = {0.1, 0.25, 0.5, 0.5, 1, 1, 3, 1e8};
    double scale = SCALES[monkey_choose(monkey, G_N_ELEMENTS(SCALES))];
    Vec3 step = {};
    step.x = (double)monkey_choose(monkey, 15) - 7;
    step.y = (double)monkey_choose(monkey, 15) - 7;
    step.z = monkey_one_in(monkey, 8) ? 4 : 0;
    return (MaybeVector){true, vec_along(near, step, scale)};
}

static inline MaybeVector monkey_maybe_vector(Monkey *monkey, Vec3 near) {
    return monkey_one_in(monkey, 3) ? monkey_vector(monkey, near) : (MaybeVector){};
}

static inline MaybeNumber monkey_maybe_number(Monkey *monkey) {
    return monkey_one_in(monkey, 3) ? (MaybeNumber){true, monkey_number(monkey)} : (MaybeNumber){};
}

static inline EntitySetup monkey_entity(Monkey *monkey, const Rules *rules, const char *id) {
    static const char *const TEAMS[] = {"red", "blue", "red", "blue", nullptr};
    const Character *character = &rules->characters.items[monkey_choose(monkey, rules->characters.count)];
    EntitySetup entity = {.id = id, .character = character->name};
    entity.team = TEAMS[monkey_choose(monkey, G_N_ELEMENTS(TEAMS))];
    entity.bot = (MaybeBool){true, character->bot.think_ms && monkey_one_in(monkey, 2)};
    entity.position = monkey_vector(monkey, (Vec3){});
    return entity;
}

static const char *const MONKEY_IDS[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j",
                                         "k", "l", "m", "n", "o", "p", "q", "r", "s", "t"};

/* The pack must have a character. */
static inline Battle *monkey_battle(Monkey *monkey, const Rules *rules, Observer observer) {
    EntitySetup entities[G_N_ELEMENTS(MONKEY_IDS)];
    Setup setup = {.clock = "manual", .seed = {true, (int64_t)monkey_choose(monkey, 256)}, .entities = {entities}};
    setup.mode = rules->modes.count && monkey_one_in(monkey, 2) ? monkey_name(monkey, &rules->mode_names) : nullptr;
    setup.entities.count = monkey_one_in(monkey, 8) ? G_N_ELEMENTS(entities) : 2 + monkey_choose(monkey, 6);
    for (size_t i = 0; i < setup.entities.count; i++)
        entities[i] = monkey_entity(monkey, rules, MONKEY_IDS[i]);
    Problem problem;
    return battle_create(rules, &setup, observer, &problem);
}

static inline const Entity *monkey_pick(Monkey *monkey, const Battle *battle) {
    return battle->entities.items[monkey_choose(monkey, battle->entities.count)];
}

static inline const char *monkey_id(const Entity *entity) {
    return entity->life == LIFE_VACANT ? "nobody" : entity->id;
}

/* Sets every field. Writing the command then keeps those of its type. */
static inline void monkey_fill(Monkey *monkey, const Battle *battle, Command *command) {
    static const int64_t STEPS_MS[] = {1, 19, 50, 100, 200, 333, 1000, 3000};
    const Rules *rules = battle->rules;
    const Entity *entity = monkey_pick(monkey, battle);
    bool vacant = entity->life == LIFE_VACANT;
    Vec3 place = vacant ? (Vec3){} : position_of(battle, entity);
    command->entity = monkey_id(entity);
    command->player = command->type <= COMMAND_PING && monkey_one_in(monkey, 2) ? command->entity : nullptr;
    command->target = monkey_id(monkey_pick(monkey, battle));
    command->targets = (Strings){&command->target, 1};
    command->cast = (MaybeInteger){true, MAX(entity->cast.id, 1)};
    command->seconds_ms = (MaybeInteger){true, STEPS_MS[monkey_choose(monkey, G_N_ELEMENTS(STEPS_MS))]};
    if (command->type == COMMAND_ADVANCE)
        return;
    command->skill = vacant ? "nothing" : monkey_name(monkey, &character_of(battle, entity)->skill_names);
    if (rules->elements.count)
        command->element = tag_name(rules, element_tag(rules, (int)monkey_choose(monkey, rules->elements.count)));
    if (rules->effects.count)
        command->effect = tag_name(rules, rules->effects.items[monkey_choose(monkey, rules->effects.count)].tag);
    command->tag = monkey_name(monkey, &rules->tag_names);
    command->point = command->position = monkey_maybe_vector(monkey, place);
    command->aim = command->facing = monkey_maybe_vector(monkey, (Vec3){});
    command->amount = command->magnitude = command->health = monkey_maybe_number(monkey);
    command->damage = command->player ? (MaybeNumber){} : monkey_maybe_number(monkey);
    command->seen_ms = (MaybeInteger){true, MAX(battle->time_ms - (int64_t)monkey_choose(monkey, 256), 0)};
    command->duration_ms = (MaybeInteger){monkey_one_in(monkey, 4), command->seconds_ms.value};
    command->bot = command->airborne = (MaybeBool){true, monkey_one_in(monkey, 3)};
}

/* The text of a command, and in `player` its sender, which is empty for the backend. */
static inline void monkey_command(Monkey *monkey, const Battle *battle, Buffer *text, Id player) {
    static const CommandType COMMON[] = {COMMAND_ADVANCE, COMMAND_SKILL, COMMAND_ELEMENT, COMMAND_ADVANCE,
                                         COMMAND_SKILL,   COMMAND_MOVE,  COMMAND_EFFECT};
    Command command = {.id = "x", .type = COMMON[monkey_choose(monkey, G_N_ELEMENTS(COMMON))]};
    if (monkey_one_in(monkey, 6))
        command.type = (CommandType)monkey_choose(monkey, monkey_one_in(monkey, 16) ? COMMAND_TYPE_COUNT : COMMAND_END);
    monkey_fill(monkey, battle, &command);
    NamedNumber attribute;
    if (command.type == COMMAND_ADD) {
        const char *id = MONKEY_IDS[monkey_choose(monkey, G_N_ELEMENTS(MONKEY_IDS))];
        EntitySetup entity = monkey_entity(monkey, battle->rules, monkey_one_in(monkey, 4) ? command.entity : id);
        attribute.name = monkey_name(monkey, &battle->rules->attribute_names);
        attribute.value = monkey_number(monkey);
        command = (Command){
            COMMAND_ADD,       .entity = entity.id,         .character = entity.character, .team = entity.team,
            .bot = entity.bot, .position = entity.position, .attributes = {&attribute, 1}};
    }
    g_strlcpy(player, command.player ? command.player : "", sizeof(Id));
    text->count = 0;
    command_write(text, &command);
}

static inline Outcome monkey_submit(Battle *battle, const Buffer *text, const char *player) {
    g_auto(Reading) reading = {};
    Command command;
    Problem problem = {};
    return reading_open(&reading, buffer_from(text, 0), &problem) &&
                   command_read(&reading, reading.json, ANY_COMMAND, *player ? player : nullptr, &command, &problem)
               ? battle_submit(battle, &command, &problem)
               : OUTCOME_REFUSED;
}
