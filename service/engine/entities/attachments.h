/* Entities that go wherever their carrier goes: spawned parts, and the members of a party that are off the field. */
#pragma once

#include "engine/core/context.h"

typedef struct {
    Handle carrier; /* 0: it moves by itself */
    Vec3 offset;    /* as seen by the carrier */
    /* Those whose carrier this is. It is not saved, and so is kept in the order of their slots. */
    LIST(Entity *) carried;
} Attachment;

/* Attaches an entity that has just been spawned, and puts it in its place. It emits nothing. */
void attachment_begin(Battle *battle, Entity *entity, Entity *carrier, Vec3 offset);
/* Neither moves the entity. */
void attachment_link(Battle *battle, Entity *entity, Entity *carrier, Vec3 offset);
void attachment_unlink(Battle *battle, Entity *entity);
/* Fills every `carried` of a restored battle. */
void attachments_rebuild(Battle *battle);
bool attachment_is_valid(const Battle *battle, const Entity *entity);

/* Call after the entity has moved or turned. */
void attachments_follow(Battle *battle, Entity *carrier);
/* Call when the entity dies or is removed. */
void attachments_remove_parts(Battle *battle, Entity *carrier);
/* Call after a part has lost health. It may have died of that, so the caller remembers its carrier. */
void attachment_pass_damage(Battle *battle, const Context *context, const Entity *part, Entity *carrier, double lost,
                            DamageEvent damage);
