#pragma once

#include <optional>
#include <string>

#include "net/form_encoding.h"
#include "net/url.h"
#include "script/object.h"

namespace web {

class UrlSearchParams;

// https://url.spec.whatwg.org/#url-class
class UrlObject : public script::Object {
 public:
  static const script::Interface<UrlObject> kInterface;
  explicit UrlObject(net::Url url) : url_(std::move(url)) {}

  const net::Url& url();
  void set_url(net::Url url);
  UrlSearchParams& search_params();
  // The query is written only when it is next read, so that adding n parameters is not quadratic.
  void DidChangeSearchParams() { query_is_stale_ = true; }

  void Trace(script::Tracer& tracer) const override;

 private:
  net::Url url_;
  UrlSearchParams* search_params_ = nullptr;
  bool query_is_stale_ = false;
};

// https://url.spec.whatwg.org/#interface-urlsearchparams
class UrlSearchParams : public script::Object {
 public:
  static const script::Interface<UrlSearchParams> kInterface;
  explicit UrlSearchParams(const std::optional<script::Value>& init);
  explicit UrlSearchParams(UrlObject& owner);

  std::string Serialize() const { return net::SerializeFormEncoded(pairs_); }
  void Parse(std::string_view query);

  void Trace(script::Tracer& tracer) const override { tracer.Visit(owner_); }

 private:
  static void Declare(script::Members& members);
  net::FormPairs& Edit();

  net::FormPairs pairs_;
  UrlObject* owner_ = nullptr;
};

}  // namespace web
