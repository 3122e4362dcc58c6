#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

// A thin owner of SQLite's handles. Everything here throws Failure, with the file's name and SQLite's reason.
namespace farplane::database {

class Database;

// The rows of a query: `while (rows.next()) use(rows.integer(0));`.
class Rows {
public:
    Rows(const Database& database, sqlite3_stmt* statement) : database_(database), statement_(statement) {}
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows();

    [[nodiscard]] bool next();

    // Columns count from 0. A NULL reads as 0 or as no text.
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double real(int column) const;
    [[nodiscard]] std::string text(int column) const;

private:
    const Database& database_;
    sqlite3_stmt* statement_;
};

// A connection, for one thread at a time. It waits a few seconds for another that is writing.
class Database {
public:
    // Makes the file if there is none.
    explicit Database(std::filesystem::path file);

    // The values take the places of ?1, ?2 and so on. Each text of SQL is compiled once and then kept, so the same
    // one must not be run while its Rows are still being read.
    [[nodiscard]] Rows query(std::string_view sql, const auto&... values) {
        sqlite3_stmt* const statement = compiled(sql);
        [[maybe_unused]] int place = 0;
        (bind(statement, ++place, values), ...);
        return {*this, statement};
    }

    // For a statement whose rows, if any, are of no interest.
    void run(std::string_view sql, const auto&... values) {
        for (Rows rows = query(sql, values...); rows.next();) {
        }
    }

    // The first column of the first row, or 0 if there is no row.
    [[nodiscard]] std::int64_t integer(std::string_view sql, const auto&... values) {
        Rows rows = query(sql, values...);
        return rows.next() ? rows.integer(0) : 0;
    }

    // Several statements, without values.
    void run_script(const char* sql);

    // All of `work` is on the disk when this returns. If it throws, none of it is.
    void write(const std::function<void()>& work) { transaction("BEGIN IMMEDIATE", work); }

    // All of `work` sees the database as it was at one moment.
    void read(const std::function<void()>& work) { transaction("BEGIN", work); }

    [[noreturn]] void fail() const;
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

private:
    struct Close {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    [[nodiscard]] sqlite3_stmt* compiled(std::string_view sql);
    void bind(sqlite3_stmt* statement, int place, std::int64_t value) const;
    void bind(sqlite3_stmt* statement, int place, double value) const;
    void bind(sqlite3_stmt* statement, int place, std::string_view value) const;
    void transaction(const char* begin, const std::function<void()>& work);

    std::filesystem::path file_;
    std::unique_ptr<sqlite3, Close> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, Close>, std::less<>> statements_;
};

}  // namespace farplane::database
