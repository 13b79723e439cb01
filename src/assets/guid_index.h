#pragma once
#include "assets/catalog.h"

/// In an exported game's assets folder, in place of the metas.
#define RK_GUID_INDEX_FILE ".guids"

/// Adds nothing for an asset that no guid leads to.
void rk_guid_index_append(rk_text *index, const rk_catalog *catalog, const rk_asset *asset);
/// Gives the assets of a packed folder their guids. It may have no index.
bool rk_guid_index_read(rk_catalog *catalog, rk_error *err);
