// A .res file is a run of entries, each a head of 32 bytes and then its data, padded to 4. Writing one here, rather
// than a script for the resource compiler, keeps the project's paths away from that tool's shell.
#include "toolchain/export/job.h"

#include "assets/image.h"
#include "base/bytes.h"
#include "base/os/path.h"

enum { TYPE_ICON = 3, TYPE_ICON_GROUP = 14, TYPE_MANIFEST = 24, HEAD_SIZE = 32, ENGLISH = 0x409, CHANNELS = 4 };

static const uint32_t icon_sides[] = {16, 32, 48, 64, 256};

/// UTF-8 for the C library, long paths, and real pixels on a fine screen.
static const char manifest[] =
    "<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n"
    "<assembly xmlns='urn:schemas-microsoft-com:asm.v1' manifestVersion='1.0'>\n"
    "<trustInfo xmlns='urn:schemas-microsoft-com:asm.v3'><security><requestedPrivileges>\n"
    "<requestedExecutionLevel level='asInvoker' uiAccess='false'/></requestedPrivileges></security></trustInfo>\n"
    "<compatibility xmlns='urn:schemas-microsoft-com:compatibility.v1'><application>\n"
    "<supportedOS Id='{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}'/></application></compatibility>\n"
    "<application xmlns='urn:schemas-microsoft-com:asm.v3'><windowsSettings>\n"
    "<activeCodePage xmlns='http://schemas.microsoft.com/SMI/2019/WindowsSettings'>UTF-8</activeCodePage>\n"
    "<longPathAware xmlns='http://schemas.microsoft.com/SMI/2016/WindowsSettings'>true</longPathAware>\n"
    "<dpiAware xmlns='http://schemas.microsoft.com/SMI/2005/WindowsSettings'>true</dpiAware>\n"
    "</windowsSettings></application></assembly>\n";

static void put_entry(rk_text *out, uint32_t type, uint32_t id, const char *data, size_t size) {
    rk_put_uint(out, size, sizeof(uint32_t));
    rk_put_uint(out, HEAD_SIZE, sizeof(uint32_t));
    // 0xffff says that a number follows, and not a name.
    rk_put_uint(out, type << 16 | 0xffff, sizeof(uint32_t));
    rk_put_uint(out, id << 16 | 0xffff, sizeof(uint32_t));
    rk_put_uint(out, 0, sizeof(uint32_t) + sizeof(uint16_t));
    rk_put_uint(out, type != 0 ? ENGLISH : 0, sizeof(uint16_t));
    rk_put_uint(out, 0, sizeof(uint64_t));
    rk_text_append_bytes(out, data, size);
    rk_put_uint(out, 0, (sizeof(uint32_t) - size % sizeof(uint32_t)) % sizeof(uint32_t));
}

/// The mean of the pixels that the square at (`left`, `top`) covers, each weighted by its alpha.
static void blend_square(const rk_image *image, int64_t left, int64_t top, int64_t side, uint8_t *pixel) {
    uint64_t sums[CHANNELS] = {0};
    for (int64_t y = top > 0 ? top : 0; y < top + side && y < image->height; y++) {
        for (int64_t x = left > 0 ? left : 0; x < left + side && x < image->width; x++) {
            const uint8_t *from = image->pixels + (y * image->width + x) * CHANNELS;
            for (int channel = 0; channel < CHANNELS; channel++) {
                sums[channel] += (uint64_t)from[3] * (channel < 3 ? from[channel] : 1u);
            }
        }
    }
    for (int channel = 0; channel < 3 && sums[3] > 0; channel++) {
        pixel[channel] = (uint8_t)(sums[channel] / sums[3]);
    }
    pixel[3] = (uint8_t)(sums[3] / (uint64_t)(side * side));
}

/// In the middle of a square. Pixel art stays sharp as it grows.
static rk_image fit_to_square(const rk_image *image, uint32_t side) {
    const int64_t longer = image->width > image->height ? image->width : image->height;
    const int64_t step = longer / side > 0 ? longer / side : 1;
    rk_image square = rk_image_create(side, side);
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            blend_square(image, x * longer / side - (longer - image->width) / 2,
                         y * longer / side - (longer - image->height) / 2, step,
                         square.pixels + ((size_t)y * side + x) * CHANNELS);
        }
    }
    return square;
}

static bool put_icon(rk_text *out, const rk_image *image, const char *scratch, rk_error *err) {
    rk_text group = {0};
    rk_text png = {0};
    bool is_put = true;
    // It holds icons, and not pointers.
    rk_put_uint(&group, 1 << 16, sizeof(uint32_t));
    rk_put_uint(&group, RK_COUNT(icon_sides), sizeof(uint16_t));
    for (uint32_t i = 0; is_put && i < RK_COUNT(icon_sides); i++) {
        rk_image square = fit_to_square(image, icon_sides[i]);
        is_put = rk_image_save_png(&square, scratch, err) && rk_read_file(scratch, &png, err);
        rk_image_free(&square);
        put_entry(out, TYPE_ICON, i + 1, rk_text_string(&png), png.count);
        // Its width and height, with 0 for 256, and no palette. Then one plane of 32 bits.
        rk_put_uint(&group, (uint64_t)(icon_sides[i] % 256) * 0x101, sizeof(uint32_t));
        rk_put_uint(&group, 1 | 32 << 16, sizeof(uint32_t));
        rk_put_uint(&group, png.count, sizeof(uint32_t));
        rk_put_uint(&group, i + 1, sizeof(uint16_t));
    }
    put_entry(out, TYPE_ICON_GROUP, 1, group.items, group.count);
    rk_array_free(&png);
    rk_array_free(&group);
    return is_put;
}

static bool put_games_icon(rk_export_job *job, rk_text *out, const char *scratch) {
    const rk_code_entry *entry = &job->project->exported_icon;
    if (entry->text == NULL) {
        return true;
    }
    const rk_asset *asset = rk_catalog_resolve(&job->project->catalog, entry->text, "image", entry->place, job->report);
    rk_image image = {0};
    rk_error err;
    const bool is_put =
        asset != NULL && ((rk_image_load(&image, asset->file, &err) && put_icon(out, &image, scratch, &err)) ||
                          rk_report_add(job->report, &err));
    rk_image_free(&image);
    return is_put;
}

bool rk_export_write_resources(rk_export_job *job, const char *path) {
    rk_text out = {0};
    // An empty entry marks the format.
    put_entry(&out, 0, 0, "", 0);
    put_entry(&out, TYPE_MANIFEST, 1, manifest, strlen(manifest));
    rk_make_folder(rk_path_folder(&job->arena, path), NULL);
    const bool is_written =
        put_games_icon(job, &out, rk_arena_format(&job->arena, "%s.png", path)) && rk_export_write(job, path, &out);
    rk_array_free(&out);
    return is_written;
}
