#pragma once
#include "editor/particles/preview.h"
#include <retick/editor/documents.h>

// The model of the Particles panel, which shows either a style's document or a preset.

#define RK_PARTICLE_PRESET_COUNT (RK_PARTICLES_SNOW + 1)

/// A service.
typedef struct rk_particle_editing {
    rk_editor *editor;
    rk_document *document;     ///< NULL while it shows `preset`.
    rk_particle_preset preset; ///< The last that was chosen.
    bool has_new_selection;    ///< Which it has yet to follow.
    rk_particle_preview preview;
} rk_particle_editing;

/// What is shown, or whether it is in use, has changed.
RK_EVENT(rk_particle_editing_changed, { char unused; });

/// Takes up the selected style, or the style or preset of the selected emitter, if the selection has changed.
void rk_particle_editing_follow_selection(rk_particle_editing *self);
/// Shows it, or gives the document its fields, as one step.
void rk_particle_editing_use_preset(rk_particle_editing *self, rk_particle_preset preset);
/// Leaves the document, with any unsaved edits, for the presets.
void rk_particle_editing_leave(rk_particle_editing *self);
/// Gives what is shown to the selected emitters, or with none selected to a new entity. A failure is told.
bool rk_particle_editing_use_in_scene(rk_particle_editing *self);

/// Such as "Fire".
const char *rk_particle_preset_title(rk_particle_preset preset, rk_arena *arena);

// cards.c

/// Fields of a style that belong together.
typedef struct rk_particle_card {
    const char *title;
    const char *const *fields; ///< Ends with NULL.
} rk_particle_card;

#define RK_PARTICLE_CARD_COUNT 10
extern const rk_particle_card rk_particle_cards[RK_PARTICLE_CARD_COUNT];

/// Whether any of its fields is not at its default.
bool rk_particle_card_is_used(const rk_particle_card *card, rk_document *style);
/// As one step.
void rk_particle_card_reset(const rk_particle_card *card, rk_document *style);

// styles.c

/// Keeps each open style as the engine would read it, and has the edit game use that in place of the file.
void rk_editor_add_open_styles(rk_editor *editor);
/// NULL if the document is no style. It lasts until the next `rk_document_changed` has reached priority 0.
const rk_particle_style *rk_open_style(const rk_editor *editor, const rk_document *document);
