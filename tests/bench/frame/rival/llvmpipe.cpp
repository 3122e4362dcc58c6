#include "tests/bench/frame/rival/llvmpipe.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <cstdlib>
#include <map>

#include "client/render/pipeline/view_volume.hpp"
#include "shared/system/error.hpp"

namespace farplane::bench {
namespace {

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 centre;
layout(location = 3) in mat4x3 to_world;
uniform mat3 camera_axes;
uniform vec3 eye, sun;
uniform vec4 lens;
uniform float ambient;
uniform vec3 light_positions[7];
uniform vec2 light_strengths[7];
flat out float grey;
void main() {
    vec3 p = (to_world * vec4(position, 1) - eye) * camera_axes;
    gl_Position = vec4(p.xy * lens.xy, p.z * lens.z + lens.w, p.z);
    vec3 n = mat3(to_world) * normal;
    vec3 c = to_world * vec4(centre, 1);
    float intensity = ambient + max(0, dot(n, sun));
#define ADD(i) { vec3 l = light_positions[i] - c; float d2 = dot(l, l); \
    intensity += light_strengths[i].x * max(0, dot(n, l)) * inversesqrt(d2) / (1 + d2 * light_strengths[i].y); }
    ADD(0) ADD(1) ADD(2) ADD(3) ADD(4) ADD(5) ADD(6)
    grey = min(intensity, 1);
})";

constexpr const char* fragment_shader = R"(#version 330 core
flat in float grey;
out vec4 colour;
void main() { colour = vec4(grey, grey, grey, 1); })";

using Floats = std::array<float, 3>;

float to_float(Fixed value) { return static_cast<float>(value.to_double()); }
Floats to_floats(Vec3 v) { return {to_float(v.x), to_float(v.y), to_float(v.z)}; }

GLuint build_program() {
    const GLuint program = glCreateProgram();
    for (const auto& [kind, source] :
         {std::pair<GLenum, const char*>(GL_VERTEX_SHADER, vertex_shader), {GL_FRAGMENT_SHADER, fragment_shader}}) {
        const GLuint shader = glCreateShader(kind);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) throw Failure("llvmpipe refused the shaders");
    glUseProgram(program);
    return program;
}

void attach_framebuffer(render::Size size) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (const auto& [format, attachment] :
         {std::pair<GLenum, GLenum>(GL_RGBA8, GL_COLOR_ATTACHMENT0), {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT}}) {
        GLuint buffer = 0;
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    }
    glViewport(0, 0, size.width, size.height);
}

template <typename Item>
GLuint upload(GLenum target, const std::vector<Item>& items, GLuint buffer = 0) {
    if (buffer == 0) glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), GL_STATIC_DRAW);
    return buffer;
}

// The bound buffer holds records of `count` vectors.
void describe_attributes(GLuint first, GLuint count, GLuint divisor) {
    for (GLuint i = 0; i < count; ++i) {
        glEnableVertexAttribArray(first + i);
        glVertexAttribFormat(first + i, 3, GL_FLOAT, GL_FALSE, i * GLuint{sizeof(Floats)});
        glVertexAttribBinding(first + i, first);
    }
    GLint buffer = 0;
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &buffer);
    glBindVertexBuffer(first, static_cast<GLuint>(buffer), 0, static_cast<GLsizei>(count * sizeof(Floats)));
    glVertexBindingDivisor(first, divisor);
}

// A mesh of triangles, and this frame's instances of it.
struct Drawable {
    // A flat colour comes from a face's last vertex, so each face has one vertex to itself and borrows the other two.
    explicit Drawable(const mesh::Mesh& mesh) : index_count(static_cast<GLsizei>(mesh.faces().size() * 3)) {
        std::vector<std::array<Floats, 3>> vertices;
        std::vector<GLuint> indices;
        std::map<std::uint32_t, GLuint> copies;
        for (std::size_t i = 0; i < mesh.faces().size(); ++i) {
            const auto add = [&](std::uint32_t corner) {
                vertices.push_back({to_floats(mesh.vertices()[corner]), to_floats(mesh.face_normals()[i]),
                                    to_floats(mesh.face_centres()[i])});
                return copies[corner] = static_cast<GLuint>(vertices.size() - 1);
            };
            const auto borrow = [&](std::uint32_t corner) {
                return copies.contains(corner) ? copies[corner] : add(corner);
            };
            auto corners = mesh.faces()[i].corners;
            for (int turn = 0; turn < 2 && copies.contains(corners[2]); ++turn)
                std::rotate(&corners[0], &corners[1], &corners[3]);
            indices.insert(indices.end(), {borrow(corners[0]), borrow(corners[1]), add(corners[2])});
        }
        glGenVertexArrays(1, &array);
        glBindVertexArray(array);
        upload(GL_ELEMENT_ARRAY_BUFFER, indices);
        upload(GL_ARRAY_BUFFER, vertices);
        describe_attributes(0, 3, 0);
        instance_buffer = upload(GL_ARRAY_BUFFER, instances);
        describe_attributes(3, 4, 1);
    }

    GLsizei index_count;
    GLuint array = 0;
    GLuint instance_buffer = 0;
    std::vector<std::array<Floats, 4>> instances;
};

void set_lights(GLuint program, const render::Lighting& lighting) {
    std::vector<Floats> positions;
    std::vector<std::array<float, 2>> strengths;
    for (const render::PointLight& light : lighting.points) {
        positions.push_back(to_floats(light.position));
        strengths.push_back(
            {to_float(light.intensity), 1 / (to_float(light.half_distance) * to_float(light.half_distance))});
    }
    const auto count = static_cast<GLsizei>(positions.size());
    glUniform3fv(glGetUniformLocation(program, "light_positions"), count, positions.front().data());
    glUniform2fv(glGetUniformLocation(program, "light_strengths"), count, strengths.front().data());
    glUniform3fv(glGetUniformLocation(program, "sun"), 1,
                 to_floats(lighting.sun.toward * lighting.sun.intensity).data());
    glUniform1f(glGetUniformLocation(program, "ambient"), to_float(lighting.ambient));
}

// y is flipped, so that the top row comes first as it does in a Framebuffer.
void set_camera(GLuint program, const render::Viewport& viewport) {
    const render::Camera& camera = viewport.camera();
    const std::array axes{to_floats(camera.basis.right), to_floats(camera.basis.up), to_floats(camera.basis.forward)};
    const float focal = 2 * to_float(viewport.focal_length());
    const float nearest = to_float(camera.lens.near_plane);
    const auto farthest = static_cast<float>(camera.lens.far_plane);
    glUniformMatrix3fv(glGetUniformLocation(program, "camera_axes"), 1, GL_FALSE, axes.front().data());
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, to_floats(camera.position).data());
    glUniform4f(glGetUniformLocation(program, "lens"), focal / static_cast<float>(viewport.size().width),
                -focal / static_cast<float>(viewport.size().height), (farthest + nearest) / (farthest - nearest),
                -2 * farthest * nearest / (farthest - nearest));
}

}  // namespace

struct Llvmpipe::State {
    const render::Scene& scene;
    render::Size size;
    std::unique_ptr<osmesa_context, decltype(&OSMesaDestroyContext)> context{nullptr, OSMesaDestroyContext};
    std::uint32_t unused_window = 0;
    GLuint program = 0;
    std::map<const render::Model*, Drawable> drawables;
};

Llvmpipe::Llvmpipe(const SeededScene& seeded, render::Size size) : state_(new State{seeded.scene, size}) {
    setenv("LP_NUM_THREADS", "0", 1);
    constexpr std::array attributes{
        OSMESA_PROFILE, OSMESA_CORE_PROFILE, OSMESA_CONTEXT_MAJOR_VERSION, 4, OSMESA_CONTEXT_MINOR_VERSION, 3, 0};
    state_->context.reset(OSMesaCreateContextAttribs(attributes.data(), nullptr));
    if (!state_->context ||
        OSMesaMakeCurrent(state_->context.get(), &state_->unused_window, GL_UNSIGNED_BYTE, 1, 1) == 0 ||
        !version().starts_with("llvmpipe")) {
        throw Failure("OSMesa has no llvmpipe with OpenGL 4.3");
    }
    attach_framebuffer(size);
    state_->program = build_program();
    set_lights(state_->program, seeded.scene.lighting);
    for (const SeededScene::Shape& shape : seeded.shapes) state_->drawables.emplace(&shape.model, shape.mesh);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

Llvmpipe::~Llvmpipe() = default;

int Llvmpipe::draw() {
    const render::ViewVolume view(state_->scene.camera, state_->size);
    for (const render::Object& object : state_->scene.objects) {
        const Matrix& m = object.transform;
        const Sphere& bounds = object.model->bounds();
        if (!view.may_see(view.viewport().to_camera(bounds.centre * m), bounds.radius.raw)) continue;
        state_->drawables.at(object.model)
            .instances.push_back(
                {to_floats(m.axis(0)), to_floats(m.axis(1)), to_floats(m.axis(2)), to_floats(m.origin())});
    }

    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set_camera(state_->program, view.viewport());
    int triangles = 0;
    for (auto& [model, drawable] : state_->drawables) {
        const auto count = static_cast<GLsizei>(drawable.instances.size());
        glBindVertexArray(drawable.array);
        upload(GL_ARRAY_BUFFER, drawable.instances, drawable.instance_buffer);
        glDrawElementsInstanced(GL_TRIANGLES, drawable.index_count, GL_UNSIGNED_INT, nullptr, count);
        triangles += drawable.index_count / 3 * count;
        drawable.instances.clear();
    }
    glFinish();
    return triangles;
}

render::Framebuffer Llvmpipe::picture() const {
    render::Framebuffer frame(state_->size);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, frame.width(), frame.height(), GL_RED, GL_UNSIGNED_BYTE, frame.pixels().data());
    for (render::PaletteIndex& pixel : frame.pixels())
        pixel = render::palette_index(mesh::Ramp::grey, (pixel * render::brightest_shade + 127) / 255);
    return frame;
}

std::string Llvmpipe::version() const { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

}  // namespace farplane::bench
