// Requests travel through the outbox as records whose body is the part of the scene's row that they set.
#include "sim/sim.h"

static rk_scene_row *append_request(rk_outbox *outbox) {
    rk_record *record = rk_outbox_append(outbox, RK_RECORD_REQUEST, (rk_entity){0}, sizeof(rk_scene_row));
    return memset(record + 1, 0, sizeof(rk_scene_row));
}

void rk_outbox_request_scene_(rk_outbox *outbox, rk_scene_ref document, const char *name,
                              const char *const *parameters) {
    size_t size = strlen(name) + 1;
    for (size_t i = 0; parameters != NULL && parameters[i] != NULL; i++) {
        size += strlen(parameters[i]) + 1;
    }
    if (size > RK_MAX_REQUEST_SIZE || (document.id == 0 && name[0] == '\0')) {
        rk_outbox_say_(outbox, (rk_entity){0}, RK_MESSAGE_FAILED_COMMAND, NULL, 0, NULL,
                       "a request must name a scene, in at most %d bytes with its parameters", RK_MAX_REQUEST_SIZE);
        return;
    }
    rk_scene_row *request = append_request(outbox);
    request->document = document;
    char *end = request->request;
    for (const char *text = name; text != NULL; text = parameters != NULL ? *parameters++ : NULL) {
        const size_t text_size = strlen(text) + 1;
        memcpy(end, text, text_size);
        end += text_size;
    }
}

void rk_outbox_request_quit_(rk_outbox *outbox, uint8_t status) {
    rk_scene_row *request = append_request(outbox);
    request->quits = true;
    request->status = status;
}

void rk_outbox_request_rewind_(rk_outbox *outbox, uint32_t ticks) {
    if (ticks > 0) {
        append_request(outbox)->rewind_ticks = ticks;
    }
}

void rk_sim_take_request(void *user, const void *body) {
    rk_sim *sim = user;
    const rk_scene_row *request = body;
    rk_scene_row *row = (rk_scene_row *)rk_strip_write(&sim->scene_bank->strip, 0);
    if (request->quits) {
        row->quits = true;
        row->status = request->status;
    } else if (request->rewind_ticks > 0) {
        row->rewind_asked_at = sim->now + 1;
        row->rewind_ticks = request->rewind_ticks;
    } else {
        row->requested_at = sim->now + 1;
        row->document = request->document;
        memcpy(row->request, request->request, sizeof row->request);
    }
}
