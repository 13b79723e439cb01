#pragma once
#include <retick/base.h>

/// Keeps other processes, and other threads, out of some work. The system releases it if its holder dies.
typedef struct rk_lock rk_lock;

/// Waits for the lock that the file at `path` stands for, making the file. NULL if the system offers no lock there.
rk_lock *rk_lock_acquire(const char *path);
/// `lock` may be NULL.
void rk_lock_release(rk_lock *lock);
/// Whether anyone has that lock now. It never waits.
bool rk_lock_is_held(const char *path);
