#include "server/service/metrics_builder.hpp"

#include <prometheus/text_serializer.h>

#include <cmath>
#include <ctime>

#include "shared/system/memory_use.hpp"

namespace farplane::service {

MetricsBuilder& MetricsBuilder::gauge(const char* name, const char* help) {
    families_.push_back({name, help, prometheus::MetricType::Gauge});
    return *this;
}

MetricsBuilder& MetricsBuilder::counter(const char* name, const char* help) {
    families_.push_back({name, help, prometheus::MetricType::Counter});
    return *this;
}

MetricsBuilder& MetricsBuilder::histogram(const char* name, const char* help) {
    families_.push_back({name, help, prometheus::MetricType::Histogram});
    return *this;
}

void MetricsBuilder::samples_by(const char* label, std::span<const std::string_view> names,
                                std::span<const std::uint64_t> counts) {
    for (std::size_t i = 0; i < names.size(); ++i) sample(counts[i], {{label, std::string(names[i])}});
}

void MetricsBuilder::buckets(std::span<const double> bounds, std::span<const std::uint64_t> counts, double sum,
                             Labels labels) {
    prometheus::ClientMetric& metric = families_.back().metric.emplace_back();
    metric.label = std::move(labels);
    auto& histogram = metric.histogram;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        histogram.sample_count += counts[i];
        histogram.bucket.push_back({histogram.sample_count, i < bounds.size() ? bounds[i] : HUGE_VAL});
    }
    histogram.sample_sum = sum;
}

void MetricsBuilder::add_process() {
    counter("process_cpu_seconds_total", "CPU time of all threads.")
        .sample(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    gauge("process_resident_memory_bytes", "Resident memory.").sample(resident_bytes());
}

std::string MetricsBuilder::text() const { return prometheus::TextSerializer().Serialize(families_); }

}  // namespace farplane::service
