#pragma once

#include "UObject/Object.h"

#define DOREPLIFETIME(Class, Property) OutLifetimeProps.Add({((void)sizeof(Class::Property), FName(#Property))})
