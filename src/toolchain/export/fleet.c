// What it takes to run an exported server in a container, and a fleet of those under Agones.
#include "toolchain/export/job.h"

#include "base/os/path.h"

/// Kubernetes allows 63 bytes, and Agones adds to a Fleet's name.
enum { LONGEST_FLEET_NAME = 40 };

static const char dockerfile[] =
    "# Any image will do whose glibc is as new as that of the machine which made the export.\n"
    "FROM debian:stable-slim\n"
    "RUN apt-get update && apt-get install -y --no-install-recommends libcurl4 && rm -rf /var/lib/apt/lists/*\n"
    "COPY . /game\n"
    "# The files have the permissions of whoever exported them, and the server runs as nobody.\n"
    "RUN chmod -R a+rX /game\n"
    "USER 65534:65534\n"
    "ENV HOME=/tmp\n"
    "EXPOSE 7777/udp 9100/tcp\n"
    "ENTRYPOINT [%s]\n"
    "CMD [\"--listen\", \"0.0.0.0:7777\", \"--log-format\", \"json\"]\n";

static const char fleet[] =
    "# Push the image to your registry, name it below, and apply this to a cluster that has Agones.\n"
    "apiVersion: agones.dev/v1\n"
    "kind: Fleet\n"
    "metadata:\n"
    "  name: \"%s\"\n"
    "spec:\n"
    "  replicas: 2\n"
    "  template:\n"
    "    spec:\n"
    "      ports:\n"
    "        - name: default\n"
    "          portPolicy: Dynamic\n"
    "          containerPort: 7777\n"
    "          protocol: UDP\n"
    "      health:\n"
    "        initialDelaySeconds: 10\n"
    "        periodSeconds: 5\n"
    "        failureThreshold: 3\n"
    "      template:\n"
    "        metadata:\n"
    "          annotations:\n"
    "            prometheus.io/scrape: \"true\"\n"
    "            prometheus.io/port: \"9100\"\n"
    "        spec:\n"
    "          # Longer than --drain, so that the server ends its match by itself.\n"
    "          terminationGracePeriodSeconds: 630\n"
    "          containers:\n"
    "            - name: server\n"
    "              image: \"%s:latest\"\n"
    "              args:\n"
    "                - --listen=0.0.0.0:7777\n"
    "                - --players=1\n"
    "                - --threads=1\n"
    "                - --drain=600\n"
    "                - --idle=60\n"
    "                - --metrics=0.0.0.0:9100\n"
    "                - --log-format=json\n"
    "              resources:\n"
    "                requests:\n"
    "                  cpu: 100m\n"
    "                  memory: 64Mi\n";

/// Lower-case letters and digits with dashes between, as both a Fleet's name and an image's must be.
static const char *fleet_name(rk_arena *arena, const char *game_name) {
    char *name = RK_ARENA_NEW(arena, char, LONGEST_FLEET_NAME + 2);
    size_t length = 0;
    bool needs_dash = false;
    for (const char *at = game_name; *at != '\0' && length < LONGEST_FLEET_NAME; at++) {
        const char letter = rk_ascii_lower(*at);
        const bool is_kept = rk_ascii_is_digit(letter) || (letter >= 'a' && letter <= 'z');
        if (is_kept && needs_dash) {
            name[length++] = '-';
        }
        if (is_kept) {
            name[length++] = letter;
        }
        needs_dash = !is_kept && length > 0;
    }
    return length > 0 ? name : "game";
}

/// Takes `text`.
static bool stage_top_file(rk_export_job *job, const char *name, rk_text *text) {
    rk_array_push(&job->top_files, name);
    const bool is_staged = rk_export_write(job, rk_path_join(&job->arena, job->staging, name), text);
    rk_array_free(text);
    return is_staged;
}

bool rk_export_stage_fleet(rk_export_job *job) {
    const char *name = fleet_name(&job->arena, job->project->name);
    rk_text program = {0};
    rk_text text = {0};
    rk_text_append_json_string(&program, rk_path_join(&job->arena, "/game", job->program_name));
    rk_text_printf(&text, dockerfile, program.items);
    rk_array_free(&program);
    if (!stage_top_file(job, RK_DOCKERFILE, &text)) {
        return false;
    }
    rk_text_printf(&text, fleet, name, name);
    return stage_top_file(job, RK_FLEET_FILE, &text);
}
