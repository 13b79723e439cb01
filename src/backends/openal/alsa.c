#include "backends/openal/alsa.h"

#include <stddef.h>

#ifdef _WIN32

ALCdevice *rk_al_open_default_device(void) {
    return alcOpenDevice(NULL);
}

#else

#include <dlfcn.h>
#include <stdarg.h>
#include <string.h>

typedef void alsa_handler(const char *file, int line, const char *function, int error, const char *format,
                          va_list arguments);
/// Sets the calling thread's handler, and returns the one before.
typedef alsa_handler *alsa_handler_setter(alsa_handler *handler);

static void say_nothing(const char *file, int line, const char *function, int error, const char *format,
                        va_list arguments) {
    (void)file;
    (void)line;
    (void)function;
    (void)error;
    (void)format;
    (void)arguments;
}

ALCdevice *rk_al_open_default_device(void) {
    // OpenAL loads ALSA only if it is there, and so must this.
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (alsa == NULL) {
        return alcOpenDevice(NULL);
    }
    const void *address = dlsym(alsa, "snd_lib_error_set_local");
    alsa_handler_setter *set_handler = NULL;
    memcpy(&set_handler, &address, sizeof set_handler);
    alsa_handler *before = set_handler != NULL ? set_handler(say_nothing) : NULL;
    ALCdevice *device = alcOpenDevice(NULL);
    if (set_handler != NULL) {
        set_handler(before);
    }
    dlclose(alsa);
    return device;
}

#endif
