/** @file
 * The whole runtime, for C++17.
 */
#ifndef GAMETAGS_GAMETAGS_HPP
#define GAMETAGS_GAMETAGS_HPP

#include <gametags/gametags.h>

#endif
