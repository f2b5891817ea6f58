/* File names, held by value: the library's, without their prefix. */
#ifndef PLATFORM_PATH_H
#define PLATFORM_PATH_H

#include "lib/base/path.h"

typedef sward_path path;

#define PATH_SIZE SWARD_PATH_SIZE
#define PATH_FOREIGN_IMAGE SWARD_PATH_FOREIGN_IMAGE
#define path_of sward_path_of
#define path_join sward_path_join
#define path_from sward_path_from
#define path_root_length sward_path_root_length
#define path_has_folder sward_path_has_folder
#define path_is_cut sward_path_is_cut
#define path_folder sward_path_folder
#define path_stem sward_path_stem
#define path_name sward_path_name
#define path_extension sward_path_extension
#define path_has_extension sward_path_has_extension
#define path_has_any_extension sward_path_has_any_extension
#define path_is_image sward_path_is_image
#define path_is_foreign_image sward_path_is_foreign_image
#define path_compare_naturally sward_path_compare_naturally

#endif
