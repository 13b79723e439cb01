#include "toolchain/export/job.h"

#include "base/codes.h"
#include "base/os/open_file.h"
#include "base/os/path.h"
#include <unzip.h>
#include <zip.h>

/// The archive's own comment, by which a later export knows that it may replace it.
#define SIGNATURE "Made with Retick."
enum {
    MADE_ON_UNIX = 3 << 8 | 20,
    NAMES_ARE_UTF8 = 1 << 11,
    MEMORY_LEVEL = 8,
    PLAIN_FILE = 0100644,
    PROGRAM_FILE = 0100755,
};

bool rk_export_made_zip(const char *path) {
    char comment[sizeof SIGNATURE + 1] = "";
    unzFile archive = rk_path_kind_of(path) == RK_PATH_FILE ? unzOpen64(path) : NULL;
    if (archive != NULL) {
        unzGetGlobalComment(archive, comment, sizeof comment - 1);
        unzClose(archive);
    }
    return strcmp(comment, SIGNATURE) == 0;
}

static bool add_file(rk_export_job *job, zipFile archive, const char *name) {
    enum { PIECE_SIZE = 1 << 20 };
    rk_open_file file;
    if (!rk_open_file_begin(&file, rk_path_join(&job->arena, job->staging, name))) {
        return false;
    }
    // Every file has the format's first day, so that the same export gives the same bytes.
    const zip_fileinfo facts = {.tmz_date = {.tm_mday = 1, .tm_year = 1980},
                                .external_fa = (uLong)(strcmp(name, job->program_name) == 0 ? PROGRAM_FILE : PLAIN_FILE)
                                               << 16};
    char *piece = RK_NEW(char, PIECE_SIZE);
    bool is_added = zipOpenNewFileInZip4_64(archive, name, &facts, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                            Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY,
                                            NULL, 0, MADE_ON_UNIX, NAMES_ARE_UTF8, file.size >= INT32_MAX) == ZIP_OK;
    for (uint64_t done = 0; is_added && done < file.size; done += PIECE_SIZE) {
        const unsigned size = (unsigned)(file.size - done < PIECE_SIZE ? file.size - done : PIECE_SIZE);
        is_added = rk_open_file_read(&file, done, piece, size) && zipWriteInFileInZip(archive, piece, size) == ZIP_OK;
    }
    free(piece);
    rk_open_file_end(&file);
    return is_added && zipCloseFileInZip(archive) == ZIP_OK;
}

bool rk_export_write_zip(rk_export_job *job, const char *path) {
    rk_strings names = {0};
    zipFile archive =
        rk_list_files(&job->arena, job->staging, &names, NULL) ? zipOpen64(path, APPEND_STATUS_CREATE) : NULL;
    bool is_written = archive != NULL;
    for (size_t i = 0; is_written && i < names.count; i++) {
        is_written = add_file(job, archive, names.items[i]);
    }
    is_written = archive != NULL && zipClose(archive, SIGNATURE) == ZIP_OK && is_written;
    rk_array_free(&names);
    return is_written || rk_report_error(job->report, RK_CODE_FILE_UNWRITABLE, (rk_place){job->desc->folder},
                                         "cannot write this file; free some space, or choose another path");
}
