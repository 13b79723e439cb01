#pragma once

// All that a plugin's editor part can use. docs/editor-plugins.md is the guide.

#include <retick/editor/assets.h>
#include <retick/editor/commands.h>
#include <retick/editor/documents.h>
#include <retick/editor/editor.h>
#include <retick/editor/inspector.h>
#include <retick/editor/panels.h>
#include <retick/editor/play.h>
#include <retick/editor/plugin.h>
#include <retick/editor/scenes.h>
#include <retick/editor/undo.h>
#include <retick/editor/viewport.h>
#include <retick/editor/widgets.h>
