#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <cmath>
#include <list>
#include <memory>
#include <mutex>
#include <set>

#include "shared/bake/mesh_import/gltf_limits.hpp"
#include "shared/bake/mesh_import/raw_mesh.hpp"
#include "shared/mesh/ramp_colours.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake::mesh_import {
namespace {

constexpr std::size_t max_side_file_bytes = std::size_t{256} << 20;
constexpr std::size_t max_message_bytes = 200;
constexpr float display_gamma = 2.2F;
constexpr float least_glowing_emission = 0.5F;

// Gives Assimp its files without the byte order mark that breaks its readers.
class BomStrippingFiles final : public Assimp::DefaultIOSystem {
public:
    BomStrippingFiles(std::filesystem::path main, std::string_view contents)
        : main_(std::move(main)), contents_(contents) {}

    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        if (path == main_) return stream(contents_);
        if (!std::filesystem::is_regular_file(path)) return nullptr;
        if (folded(path).ends_with(".mtl")) {
            side_files_.push_back(read_text_file(path, max_side_file_bytes));
        } else {
            side_files_.push_back(read_file(path, max_side_file_bytes));
        }
        return stream(side_files_.back());
    }

private:
    static Assimp::IOStream* stream(std::string_view bytes) {
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

    std::filesystem::path main_;
    std::string_view contents_;
    std::list<std::string> side_files_;
};

// Assimp drops a glTF face with a bad index, and says so only in its one log for the whole process.
class BadIndexLogListener final : Assimp::LogStream {
public:
    BadIndexLogListener() : lock_(mutex()) {
        Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)->attachStream(this, Assimp::Logger::Warn);
    }
    ~BadIndexLogListener() override {
        Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Warn);
        Assimp::DefaultLogger::kill();
    }

    [[nodiscard]] bool seen() const { return seen_; }

private:
    static std::mutex& mutex() {
        static std::mutex log_in_use;
        return log_in_use;
    }
    void write(const char* message) override {
        seen_ = seen_ || std::string_view(message).find("out-of-range indices") != std::string_view::npos;
    }

    std::scoped_lock<std::mutex> lock_;
    bool seen_ = false;
};

// glTF stores linear light; the other formats store what the modeller's colour picker showed.
mesh::Ramp ramp_for(aiColor4D colour, bool linear) {
    const auto channel = [linear](float value) {
        const float clamped = value > 0 ? std::min(value, 1.0F) : 0;
        return static_cast<std::uint8_t>(255 * (linear ? std::pow(clamped, 1 / display_gamma) : clamped));
    };
    return mesh::nearest_ramp({channel(colour.r), channel(colour.g), channel(colour.b)});
}

Material material_for(const aiMaterial& source, bool linear) {
    aiColor4D diffuse(1, 1, 1, 1);
    aiColor4D emissive(0, 0, 0, 0);
    source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    // An emissive texture is mostly dark, so the colour that scales it says little about the whole face.
    if (source.GetTextureCount(aiTextureType_EMISSIVE) == 0) source.Get(AI_MATKEY_COLOR_EMISSIVE, emissive);
    const std::string name = folded(source.GetName().C_Str());
    if (name.starts_with("team")) return {ramp_for(diffuse, linear), mesh::Finish::team};
    const float emission = std::max({emissive.r, emissive.g, emissive.b});
    if (emission >= least_glowing_emission) return {ramp_for(emissive, linear), mesh::Finish::glow};
    return {ramp_for(diffuse, linear), name.starts_with("glow") ? mesh::Finish::glow : mesh::Finish::matte};
}

using Transform = aiMatrix4x4t<double>;

void add_part(const aiMesh& part, Material material, const Transform& transform, bool linear, RawMesh& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.points().size());
    for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices)) {
        const aiVector3t<double> placed = transform * aiVector3t<double>(vertex.x, vertex.y, vertex.z);
        mesh.add_point({placed.x, placed.y, placed.z});
    }
    const bool mirrored = transform.Determinant() < 0;
    const bool painted = part.HasVertexColors(0) && material.ramp == mesh::Ramp::grey;
    std::vector<std::uint32_t> corners;
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        corners.assign(face.mIndices, face.mIndices + face.mNumIndices);
        if (painted && !corners.empty()) material.ramp = ramp_for(part.mColors[0][corners.front()], linear);
        if (mirrored) std::ranges::reverse(corners);
        for (std::uint32_t& corner : corners) corner += first;
        mesh.add_polygon(corners, material);
    }
}

void add_node(const aiScene& scene, const aiNode& node, const Transform& parent, bool linear, RawMesh& mesh) {
    const Transform transform = parent * static_cast<Transform>(node.mTransformation);
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& part = *scene.mMeshes[index];
        add_part(part, material_for(*scene.mMaterials[part.mMaterialIndex], linear), transform, linear, mesh);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        add_node(scene, *child, transform, linear, mesh);
    }
}

// Given a file that its reader refuses, Assimp would try the dozens of other formats that it knows. Many of those nest
// without limit.
void keep_only_readers_of(const std::string& extension, Assimp::Importer& importer) {
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        std::set<std::string> extensions;
        importer.GetImporter(i)->GetExtensionList(extensions);
        if (extensions.contains(extension.substr(1))) continue;
        const std::unique_ptr<Assimp::BaseImporter> reader(importer.GetImporter(i));
        importer.UnregisterLoader(reader.get());
    }
}

std::string reason_for(std::string_view error) {
    // Assimp tries each version of glTF on a file, and keeps quiet about why each of them failed.
    if (error.starts_with("No suitable reader")) return "it is not glTF 2.0, or it has no asset.version";
    return clean_text(error, max_message_bytes);
}

}  // namespace

void read_with_assimp(const std::filesystem::path& file, std::string_view contents, RawMesh& mesh) {
    const std::string extension = folded(file.extension().string());
    const bool is_gltf = extension.starts_with(".gl");
    if (is_gltf) check_gltf_limits(contents);

    const BadIndexLogListener bad_index;
    Assimp::Importer importer;
    keep_only_readers_of(extension, importer);
    importer.SetIOHandler(new BomStrippingFiles(file, contents));
    // STL has no indices to check, and the check would refuse the empty solids that CAD programs leave in it.
    const unsigned checks = extension == ".stl" ? 0U : unsigned{aiProcess_ValidateDataStructure};
    const aiScene* scene = importer.ReadFile(file.string(), checks);
    if (bad_index.seen()) throw BadInput("a face names a vertex that is not there");
    if (scene == nullptr) throw BadInput("cannot be read: " + reason_for(importer.GetErrorString()));
    if (scene->mRootNode != nullptr) add_node(*scene, *scene->mRootNode, {}, is_gltf, mesh);
}

}  // namespace farplane::bake::mesh_import
