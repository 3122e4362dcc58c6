#pragma once

#include "shared/database/sqlite.hpp"

namespace farplane::records {

using database::Database;
using database::Rows;

}  // namespace farplane::records
