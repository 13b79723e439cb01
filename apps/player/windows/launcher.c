// All of a game's .exe but its icon, with which each export links it. Scripts must name the file that they take the
// engine from, so that is a DLL, whose name is the same in every game.
#include "entry.h"
#include <wchar.h>
#include <windows.h>

enum { LONGEST_PATH = 32768 };

// These have a laptop with two graphics cards use the faster.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables,readability-identifier-naming)
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables,readability-identifier-naming)

static HMODULE load_engine(void) {
    static const wchar_t engine[] = L"\\game-data\\lib\\retick.dll";
    wchar_t path[LONGEST_PATH + sizeof engine] = L"";
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    wchar_t *name = wcsrchr(path, L'\\');
    if (name == NULL) {
        return NULL;
    }
    memcpy(name, engine, sizeof engine);
    return LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32);
}

int main(void) {
    static const char problem[] = "The game's files are missing, or this is older than Windows 10. Unpack all of the "
                                  "game, and keep the folder game-data beside its program.\n";
    HMODULE engine = load_engine();
    const FARPROC entry = engine != NULL ? GetProcAddress(engine, "rk_enter_player") : NULL;
    if (entry != NULL) {
        return ((__typeof__(rk_enter_player) *)(void (*)(void))entry)();
    }
    if (!WriteFile(GetStdHandle(STD_ERROR_HANDLE), problem, sizeof problem - 1, &(DWORD){0}, NULL)) {
        MessageBoxA(NULL, problem, NULL, MB_OK | MB_ICONERROR);
    }
    return 1;
}
