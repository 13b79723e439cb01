#pragma once
#include "base/pack.h"
#include "runtime/game.h"
#include "toolchain/code.h"
#include "toolchain/export/codes.h"
#include "toolchain/export/export.h"

#define RK_DOCKERFILE "Dockerfile"
#define RK_FLEET_FILE "fleet.yaml"

/// One export, for the files of this folder. A step that returns false has reported why. `arena` owns the strings.
typedef struct rk_export_job {
    const rk_export_desc *desc;
    rk_report *report;
    rk_arena arena;
    rk_project_code code;
    rk_text built_from; ///< As `rk_project_code_load_noting` lists them.
    rk_game *game;      ///< Of the project's sources.
    const rk_project *project;

    rk_map taken; ///< The ids of the assets that go in.
    rk_shipment shipment;
    const char *windows_engine; ///< The folder of the engine for Windows, if it is for that.
    const char *program_name;
    const char *home;        ///< The folder that it goes into, or that holds its zip file.
    const char *staging;     ///< Laid out as the destination will be.
    rk_strings top_files;    ///< The names of those in `staging` itself.
    rk_strings borrowed;     ///< The system's files that go in.
    rk_strings made_folders; ///< The destination and those above it, if they were missing. The innermost is first.

    const char *step; ///< As last told.
    int percent;
} rk_export_job;

// export.c

/// Says how far it is. False if it is cancelled.
bool rk_export_advance(rk_export_job *job, float done, const char *step);
/// The path of `name` in the staged RK_GAME_DATA_FOLDER.
const char *rk_export_staged(rk_export_job *job, const char *name);
/// Makes the folders on the way.
bool rk_export_write(rk_export_job *job, const char *path, const rk_text *bytes);
bool rk_export_copy(rk_export_job *job, const char *from, const char *to);

RK_INLINE bool rk_export_is_zipped(const rk_export_job *job) {
    return rk_ends_with_ignoring_case(job->desc->folder, ".zip");
}

// tools.c

/// Returns what the program printed, or NULL.
char *rk_export_run_tool(rk_export_job *job, const char *const *arguments);
/// Cuts the next line, without the blanks before it, off `*text`. Returns NULL at the end.
char *rk_export_next_line(char **text);
/// Appends what follows `tag` in each line that starts with it, of what `objdump` prints of a file's headers.
bool rk_export_read_tags(rk_export_job *job, const char *objdump, const char *file, const char *tag,
                         rk_strings *values);

// contents.c

/// Fills `taken`, and the shipment's `left_out_hash`.
bool rk_export_choose_assets(rk_export_job *job);

// destination.c

/// Chooses `program_name`, and makes an empty `staging`, unless something is in the way.
bool rk_export_prepare(rk_export_job *job);
/// Puts what is staged in the place of the last export.
bool rk_export_commit(rk_export_job *job);
/// Removes what is left of `staging`.
void rk_export_tidy(rk_export_job *job);

// libraries.c

bool rk_export_may_have_sounds(const rk_export_job *job);
/// Gives the shipment its plugins and the names of its libraries. Returns those names, in the order of `builds`.
const char *const *rk_export_name_code(rk_export_job *job, const rk_built_scripts *builds, const char *ending);
/// The path of `name` among the staged libraries.
const char *rk_export_staged_library(rk_export_job *job, const char *name);
/// Stages the program, the code as `rk_project_code_build_release` gives it, and what they load.
bool rk_export_stage_programs(rk_export_job *job, const rk_built_scripts *builds);

// windows.c

/// Sets `windows_engine`.
bool rk_export_find_windows_engine(rk_export_job *job);
/// As `rk_export_stage_programs`.
bool rk_export_stage_for_windows(rk_export_job *job, const rk_built_scripts *builds);

// resources.c

/// Writes the .res file of the game's .exe: its manifest and its icon.
bool rk_export_write_resources(rk_export_job *job, const char *path);

// zip.c

/// Whether an export has made this file.
bool rk_export_made_zip(const char *path);
/// Of all that is staged.
bool rk_export_write_zip(rk_export_job *job, const char *path);

// packing.c

/// `from` and `to` are the progress before and after.
bool rk_export_stage_pack(rk_export_job *job, float from, float to);

// licences.c

bool rk_export_stage_licences(rk_export_job *job);

// fleet.c

/// A server's Dockerfile and Fleet.
bool rk_export_stage_fleet(rk_export_job *job);
