#pragma once

#include <map>

#include "server/status/status_report.hpp"

namespace farplane::status {

// The replies to A2S queries. Each is built at most once a report, however often it is asked for.
class QueryAnswers {
public:
    explicit QueryAnswers(const StatusBoard& board) : board_(board) {}

    [[nodiscard]] std::span<const net::Bytes> answer(net::A2sQuery query);

private:
    const StatusBoard& board_;
    std::shared_ptr<const StatusReport> report_;
    std::map<net::A2sQuery, std::vector<net::Bytes>> replies_;
    std::uint32_t replies_built_ = 0;
};

}  // namespace farplane::status
