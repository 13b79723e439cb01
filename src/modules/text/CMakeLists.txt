if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(TEXT REQUIRED IMPORTED_TARGET freetype2 harfbuzz fribidi)
set(font_folders /usr/share/fonts/truetype/dejavu /usr/share/fonts/dejavu-sans-fonts /usr/share/fonts/TTF)
find_file(RETICK_DEFAULT_FONT DejaVuSans.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(RETICK_DEFAULT_BOLD_FONT DejaVuSans-Bold.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)

rk_library(rk_text
    SOURCES atlas.c characters.c chosen_asset.c font_file.c fonts.c glyphs.c lettering.c shaping.c string_table.c
            typesetter.c
    USES rk_camera rk_game)
target_link_libraries(rk_text PRIVATE PkgConfig::TEXT)
target_compile_definitions(rk_text PRIVATE
    RETICK_DEFAULT_FONT="${RETICK_DEFAULT_FONT}" RETICK_DEFAULT_BOLD_FONT="${RETICK_DEFAULT_BOLD_FONT}")
