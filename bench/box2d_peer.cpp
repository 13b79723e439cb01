#include "box2d_peer.h"

#include <box2d/box2d.h>
#include <vector>

struct box2d_peer {
    b2World world{b2Vec2(0, 10)};
    std::vector<b2Body *> bodies;
};

static b2Body *add_body(b2World &world, const bench_body &body) {
    b2BodyDef definition;
    definition.type = body.is_static ? b2_staticBody : b2_dynamicBody;
    definition.position.Set(body.x, body.y);
    b2CircleShape circle;
    b2PolygonShape box;
    b2FixtureDef fixture;
    if (body.radius > 0) {
        circle.m_radius = body.radius;
        fixture.shape = &circle;
    } else {
        box.SetAsBox(body.width / 2, body.height / 2);
        fixture.shape = &box;
    }
    fixture.density = 1;
    fixture.friction = 0.6f;
    b2Body *added = world.CreateBody(&definition);
    added->CreateFixture(&fixture);
    return added;
}

box2d_peer *box2d_peer_create(const bench_body *bodies, uint32_t count) {
    auto *peer = new box2d_peer;
    peer->world.SetAllowSleeping(false);
    for (uint32_t i = 0; i < count; i++) {
        peer->bodies.push_back(add_body(peer->world, bodies[i]));
    }
    return peer;
}

void box2d_peer_destroy(box2d_peer *peer) {
    delete peer;
}

void box2d_peer_step(box2d_peer *peer, float seconds) {
    peer->world.Step(seconds, 8, 3);
}

bench_body box2d_peer_body(const box2d_peer *peer, uint32_t index) {
    bench_body body{};
    body.x = peer->bodies[index]->GetPosition().x;
    body.y = peer->bodies[index]->GetPosition().y;
    return body;
}
