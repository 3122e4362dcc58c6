#pragma once

#include <prometheus/metric_family.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace farplane::service {

inline constexpr std::string_view metrics_content_type = "text/plain; version=0.0.4; charset=utf-8";

// Writes Prometheus' text format. Start a family with gauge(), counter() or histogram(), and then add its samples.
class MetricsBuilder {
public:
    using Labels = std::vector<prometheus::ClientMetric::Label>;

    MetricsBuilder& gauge(const char* name, const char* help);
    MetricsBuilder& counter(const char* name, const char* help);
    MetricsBuilder& histogram(const char* name, const char* help);

    MetricsBuilder& sample(auto value, Labels labels = {}) {
        prometheus::ClientMetric& metric = families_.back().metric.emplace_back();
        metric.label = std::move(labels);
        metric.gauge.value = metric.counter.value = static_cast<double>(value);
        return *this;
    }

    void samples_by(const char* label, std::span<const std::string_view> names, std::span<const std::uint64_t> counts);

    // A sample of a histogram. `counts` has one more than `bounds`: the last is for what is above them all.
    void buckets(std::span<const double> bounds, std::span<const std::uint64_t> counts, double sum, Labels labels = {});

    // This process's CPU time and memory, under their usual names.
    void add_process();

    [[nodiscard]] std::string text() const;

private:
    std::vector<prometheus::MetricFamily> families_;
};

}  // namespace farplane::service
