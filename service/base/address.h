/* HOST:PORT, with an IPv6 host in brackets. */
#pragma once

typedef struct {
    char host[256];
    int port;
} Address;

bool address_parse(const char *text, Address *address);
