#pragma once

#include <string>

#include "script/object.h"

namespace script {

// Web IDL's DOMException. To make one, see exception.h.
class DomExceptionObject : public Object {
 public:
  static const Interface<DomExceptionObject> kInterface;

  DomExceptionObject(std::string name, std::string message);

  const std::string& name() const { return name_; }
  const std::string& message() const { return message_; }
  int code() const;
  // The calls under way when it was made.
  const Traced& saved_stack() const { return saved_stack_; }

  void Trace(Tracer& tracer) const override { tracer.Visit(saved_stack_); }

 private:
  std::string name_;
  std::string message_;
  Traced saved_stack_;
};

}  // namespace script
