#include "base/os/shared_file.h"

#include "base/os/random.h"
#include "base/os/windows/wide.h"

// A temporary file stays in memory for as long as there is room. Its number is its handle, which fits 32 bits and is
// the same in a program that inherits it.

static HANDLE handle_of(int file) {
    return (HANDLE)(intptr_t)file;
}

int rk_shared_file_create(const char *label, size_t size) {
    rk_arena arena = {0};
    wchar_t folder[MAX_PATH + 1] = L"";
    GetTempPathW(RK_COUNT(folder), folder);
    const char *path = rk_arena_format(&arena, "%s%s-%llx", rk_narrow(&arena, folder), label, rk_random_bits());
    HANDLE file = CreateFileW(rk_wide_path(&arena, path), GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_NEW,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    rk_arena_free(&arena);
    if (file == INVALID_HANDLE_VALUE) {
        return 0;
    }
    if (!SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = (LONGLONG)size}, NULL, FILE_BEGIN) || !SetEndOfFile(file)) {
        CloseHandle(file);
        return 0;
    }
    return (int)(intptr_t)file;
}

void rk_shared_file_close(int file) {
    if (file != 0) {
        CloseHandle(handle_of(file));
    }
}

void rk_shared_file_hand_on(int file, bool is_handed_on) {
    SetHandleInformation(handle_of(file), HANDLE_FLAG_INHERIT, is_handed_on ? HANDLE_FLAG_INHERIT : 0);
}

static uint64_t size_of(int file) {
    LARGE_INTEGER size;
    return file != 0 && GetFileSizeEx(handle_of(file), &size) ? (uint64_t)size.QuadPart : 0;
}

void *rk_shared_file_map(int file, size_t size) {
    HANDLE mapping =
        size_of(file) == size ? CreateFileMappingW(handle_of(file), NULL, PAGE_READWRITE, 0, 0, NULL) : NULL;
    if (mapping == NULL) {
        return NULL;
    }
    void *memory = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size);
    CloseHandle(mapping);
    return memory;
}

void rk_shared_file_unmap(void *memory, size_t size) {
    (void)size;
    if (memory != NULL) {
        UnmapViewOfFile(memory);
    }
}

bool rk_shared_file_write(int file, uint64_t offset, const void *bytes, size_t size) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    return size == 0 || (WriteFile(handle_of(file), bytes, (DWORD)size, &count, &place) && count == size);
}

bool rk_shared_file_read(int file, size_t size, rk_text *bytes) {
    DWORD count = 0;
    if (size == 0 || size > size_of(file)) {
        return false;
    }
    rk_array_reserve(bytes, size);
    bytes->count = size;
    return ReadFile(handle_of(file), bytes->items, (DWORD)size, &count, &(OVERLAPPED){0}) && count == size;
}
